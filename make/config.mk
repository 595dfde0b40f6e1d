# Finds the tools and libraries that make.inc does not name.

-include make.inc

CUDA_HOME ?= $(patsubst %/bin/nvcc,%,$(firstword $(shell command -v nvcc) $(wildcard /usr/local/cuda/bin/nvcc)))
NVCC ?= $(wildcard $(CUDA_HOME)/bin/nvcc)
CUDA_LIBDIR ?= $(firstword $(wildcard $(CUDA_HOME)/lib64 $(CUDA_HOME)/lib))

# Only a test uses CUPTI. pip's package has no link named libcupti.so.
CUPTI_HOME ?= $(if $(wildcard $(CUDA_HOME)/extras/CUPTI/include/cupti.h),$(CUDA_HOME)/extras/CUPTI,$(CUDA_HOME))
CUPTI_LIBRARY := $(and $(NVCC),$(wildcard $(CUPTI_HOME)/include/cupti.h), \
                       $(firstword $(wildcard $(CUPTI_HOME)/lib64/libcupti.so* $(CUPTI_HOME)/lib/libcupti.so*)))

ifneq ($(if $(NVCC),$(shell $(NVCC) --version | grep -E 'release ([0-9]|1[01])\.')),)
$(error $(NVCC) is older than CUDA 12.0. Set CUDA_HOME to a newer toolkit, or NVCC= to build for the CPU alone)
endif

ifeq ($(origin GPU_ARCHS),undefined)
GPU_ARCHS := $(or $(shell nvidia-smi --query-gpu=compute_cap --format=csv,noheader 2>/dev/null \
                          | sed -n '1s/^\([89]\|1[0-9]\)\.\([0-9]\)$$/\1\2/p'),90)
endif

ifeq ($(origin FC),default)
FC := $(shell command -v gfortran)
endif

ifeq ($(origin LAPACK_LIBS),undefined)
LAPACK_LIBS := $(if $(filter /%,$(shell $(CC) -print-file-name=liblapack.so)),-llapack -lblas,-lopenblas)
endif

ORDERING_LIBS ?= -lamd -lcolamd -lscotch -lscotcherr
ORDERING_INCLUDES ?= /usr/include/suitesparse /usr/include/scotch

PYTHON ?= python3
CFLAGS ?= -O2 -g
NVCCFLAGS ?= -O3
FFLAGS ?= -O2
prefix ?= /usr/local
