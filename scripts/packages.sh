# shellcheck shell=bash
# Sourced by the other scripts, which call it from the top of the repository.

# shellcheck disable=SC2034
build_packages=(build-essential gfortran libopenblas-dev libscotch-dev libsuitesparse-dev python3 zlib1g-dev)
venv=$PWD/build/venv

# Installs those of the named Debian or Ubuntu packages that are missing.
install_packages() {
    local package missing=() as_root=()
    for package; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || as_root=(sudo)
    echo "Installing ${missing[*]}"
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "${missing[@]}"
}

# Installs Python packages in build/venv, and puts it first in PATH.
install_python_packages() {
    install_packages python3-venv
    [[ -x $venv/bin/pip ]] || python3 -m venv "$venv"
    "$venv/bin/pip" install --quiet "$@"
    PATH=$venv/bin:$PATH
}
