#!/usr/bin/env python3
"""Write the Fortran interface from the public headers.

usage: generate.py shims|module HEADER...

`shims` prints the C functions that Fortran calls, and `module` the source of `use magma`.
"""

from __future__ import annotations

import re
import sys
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path

HANDLE = "integer(magma_devptr_t)"
LONG = "integer(c_int64_t)"
ASSUMED_SIZE = ", dimension(*)"

# A copy takes a host array of any rank that every compiler accepts, and a solver at most a matrix.
COPIES = re.compile(r"[gs]et(matrix|vector)")
LARGEST_COPIED_RANK, LARGEST_RANK = 7, 2

# Each C type of number, with its Fortran type and the letter that names its precision.
NUMBERS = {
    "magma_int_t": ("integer(c_int)", "i"),
    "float": ("real(c_float)", "s"),
    "double": ("real(c_double)", "d"),
    "magmaFloatComplex": ("complex(c_float_complex)", "c"),
    "magmaDoubleComplex": ("complex(c_double_complex)", "z"),
}
SYNONYMS = {"magma_device_t": "magma_int_t", "real_Double_t": "double"}

# Types that Fortran holds in an integer and never looks into.
DEVICE_POINTER = re.compile(r"magma\w*_ptr")
OPAQUE = re.compile(DEVICE_POINTER.pattern + r"|magma_(queue|event)_t|struct \w+ \*")
OPTION = re.compile(r"magma_(uplo|trans|diag|side)_t")

# Pointers with these names are single results. All others are arrays.
RESULTS = {"info", "count", "device", "major", "minor", "micro"}

# Routines whose magma_int_t the caller always wants. As in MAGMA, the others become subroutines.
INTEGER_FUNCTIONS = re.compile(r"malloc|free|_get_|amax|_arch|_query|is_devptr")


@dataclass(frozen=True)
class Parameter:
    name: str
    received: str  # the C type that the shim receives
    passed: str  # the expression that it passes on
    fortran: str  # the type and attributes in the interface
    is_address: bool = False  # of memory, which Fortran may also hold in a type(c_ptr)


@dataclass(frozen=True)
class Routine:
    name: str  # in Fortran
    parameters: tuple[Parameter, ...]
    statement: str  # the shim's body, with {} for the arguments passed on
    result: str = "void"


def number_type(c_type: str) -> str:
    return NUMBERS[SYNONYMS.get(c_type, c_type)][0]


def value_type(c_type: str) -> str:
    return HANDLE if OPAQUE.fullmatch(c_type) else LONG if c_type == "size_t" else number_type(c_type)


def parameter(declaration: str) -> Parameter:
    """How Fortran passes what C declares as, say, `const double *A`."""
    c_type, name = (part.strip() for part in re.split(r"(\w+)$", declaration.strip())[:2])
    target = c_type.removeprefix("const ").rstrip("* ")
    if option := OPTION.fullmatch(c_type):
        return Parameter(name, "const char *", f"magma_{option[1]}_const(*{name})", "character, intent(in)")
    if c_type == "size_t":
        return Parameter(name, "const int *", f"(size_t)*{name}", "integer(c_int), intent(in)")
    is_address = name == "ptr" or bool(DEVICE_POINTER.match(c_type))
    if OPAQUE.fullmatch(c_type) or (name == "ptr" and c_type.endswith("void *")):
        return Parameter(name, f"{c_type} const *", f"*{name}", f"{HANDLE}, intent(in)", is_address)
    if not c_type.endswith("*"):
        return Parameter(name, f"const {c_type} *", f"*{name}", f"{number_type(c_type)}, intent(in)")
    if OPAQUE.fullmatch(target) or c_type.endswith("**"):
        return Parameter(name, c_type, name, f"{HANDLE}, intent(out)", is_address)
    if name in RESULTS:
        return Parameter(name, c_type, name, f"{number_type(target)}, intent(out)")
    element = "type(*)" if target == "void" else number_type(target)
    intent = ", intent(in)" if c_type.startswith("const ") else ""
    return Parameter(name, c_type, name, element + ASSUMED_SIZE + intent)


def parameters(declarations: str) -> tuple[Parameter, ...]:
    return tuple(parameter(one) for one in declarations.split(",") if one != "void")


def routine(result: str, c_name: str, declarations: str) -> Routine:
    name, given, call = c_name.replace("_", "f_", 1), parameters(declarations), c_name + "({})"
    if c_name.endswith("wtime"):
        seconds = Parameter("seconds", "double *", "", "real(c_double), intent(out)")
        return Routine(name, (*given, seconds), f"*seconds = {call}")
    if result == "void":
        return Routine(name, given, call)
    if result == "magma_int_t" and not INTEGER_FUNCTIONS.search(c_name):
        return Routine(name, given, f"fortran_status = {call}")
    return Routine(name, given, f"return {call}", result)


def declared_in(header: Path) -> Iterator[Routine]:
    """A header's routines, less those that take or return C's characters."""
    code = " ".join(re.sub(r"/\*.*?\*/|^#[^\n]*", "", header.read_text(), flags=re.S | re.M).split())
    prototype = r"((?:const |struct )?\w+ \*?)((?:magma|magmablas)_\w+)\(([^()]*)\);"
    for result, c_name, declarations in re.findall(prototype, code):
        if not re.search(r"\bchar\b", result + declarations):
            yield routine(result.strip(), c_name, declarations)


def offsets() -> Iterator[Routine]:
    """Fortran cannot index a device pointer, so these find its entries, counting from 1."""
    for c_type, (_, letter) in NUMBERS.items():
        for shape, indices in {"1d": ("inc", "i"), "2d": ("lda", "i", "j")}.items():
            given = parameters(
                "magma_ptr *ptrNew, magma_ptr ptrOld, magma_int_t " + ", magma_int_t ".join(indices)
            )
            yield Routine(f"magmaf_{letter}off{shape}", given, f"offset_{shape}(sizeof({c_type}), {{}})")


def with_long_sizes(short: Routine) -> Routine | None:
    """A twin that takes 64-bit sizes, since the square of an order above 46,340 overflows an integer."""
    widened = tuple(
        replace(p, received="const int64_t *", fortran=f"{LONG}, intent(in)") if "size_t" in p.passed else p
        for p in short.parameters
    )
    return (
        replace(short, name=f"{short.name}_long", parameters=widened) if widened != short.parameters else None
    )


def with_c_pointers(r: Routine) -> Routine:
    given = (
        replace(p, fortran=p.fortran.replace(HANDLE, "type(c_ptr)")) if p.is_address else p
        for p in r.parameters
    )
    return replace(r, name=f"{r.name}_cptr", parameters=tuple(given))


def in_every_rank(r: Routine) -> Iterator[Routine]:
    """A generic name matches ranks exactly, so a host array needs an interface for each, 0 for an element."""
    arrays = [p for p in r.parameters if ASSUMED_SIZE in p.fortran]
    largest = LARGEST_COPIED_RANK if COPIES.search(r.name) else LARGEST_RANK
    for ranks in product(range(largest + 1), repeat=len(arrays)):
        shapes = {p: f", dimension({'1, ' * (rank - 1)}*)" if rank else "" for p, rank in zip(arrays, ranks)}
        given = (replace(p, fortran=p.fortran.replace(ASSUMED_SIZE, shapes.get(p, ""))) for p in r.parameters)
        suffix = "".join(f"_rank{rank}" for rank in ranks) if set(ranks) - {1} else ""
        yield replace(r, name=r.name + suffix, parameters=tuple(given))


def views(r: Routine) -> list[Routine]:
    """The interfaces that one shim serves, its own among them: they differ only in Fortran's eyes."""
    if not any(p.is_address for p in r.parameters):
        return [r]
    return [*in_every_rank(r), *in_every_rank(with_c_pointers(r))]


def in_both_sizes(r: Routine) -> list[Routine]:
    return [r, twin] if (twin := with_long_sizes(r)) else [r]


def shim(r: Routine) -> str:
    received = ", ".join(p.received + p.name for p in r.parameters) or "void"
    passed = ", ".join(p.passed for p in r.parameters if p.passed)
    aliases = "".join(f"ALIAS({view.name}_, {r.name}_);\n" for view in views(r) if view.name != r.name)
    return f"{r.result} {r.name}_({received})\n{{\n    {r.statement.format(passed)};\n}}\n{aliases}"


def interface_body(r: Routine) -> str:
    kind = "subroutine" if r.result == "void" else "function"
    opening = f"{kind} {r.name}({', '.join(p.name for p in r.parameters)})"
    lines = [" &\n        ".join(textwrap.wrap(opening, 100)), "    import"]
    lines += [f"    {p.fortran} :: {p.name}" for p in r.parameters]
    if kind == "function":
        lines.append(f"    {value_type(r.result)} :: {r.name}")
    return textwrap.indent("\n".join([*lines, f"end {kind}\n"]), "    ")


def shims(routines: list[Routine]) -> str:
    functions = "\n".join(shim(sized) for r in routines for sized in in_both_sizes(r))
    return f'#include "fortran/support.h"\n\nBASALT_BEGIN_API\n\n{functions}\nBASALT_END_API\n'


def interface(r: Routine) -> str:
    bodies = [interface_body(view) for sized in in_both_sizes(r) for view in views(sized)]
    generic_name = f" {r.name}" if len(bodies) > 1 else ""
    return f"interface{generic_name}\n{''.join(bodies)}end interface\n"


def module(routines: list[Routine], headers: list[Path]) -> str:
    codes = re.findall(
        r"#define (MAGMA_(?:SUCCESS|ERR\w*)) \(?(-?\d+)", "".join(h.read_text() for h in headers)
    )
    parts = [f"integer, parameter :: {name} = {value}\n" for name, value in codes]
    generated = "".join(parts + [interface(r) for r in routines])
    template = Path(__file__).with_name("magma.f90.in").read_text()
    return template.replace("@GENERATED@\n", textwrap.indent(generated, "    "))


def main(what: str, *names: str) -> None:
    headers = [Path(name) for name in names]
    routines = [r for header in headers for r in declared_in(header)] + list(offsets())
    print(shims(routines) if what == "shims" else module(routines, headers), end="")


if __name__ == "__main__":
    if len(sys.argv) < 3 or sys.argv[1] not in ("shims", "module"):
        sys.exit(__doc__)
    main(*sys.argv[1:])
