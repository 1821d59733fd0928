#!/bin/bash
# What `./quickstart run` installs. Scripts stand in for the package manager and for make.
# shellcheck source=tests/lib.sh
. "$(dirname "$0")/../lib.sh"

# stand_in NAME LINE
stand_in() {
    printf '%s\n' '#!/bin/bash' "$2" >"bin/$1"
    chmod +x "bin/$1"
}

# shellcheck disable=SC2016 # the stand-ins expand these
test_pocl_is_installed_only_if_no_driver_has_a_device() {
    mkdir bin vendors build-quickstart
    cp "$SOURCE/quickstart" .
    touch build-quickstart/Makefile
    ln -s "$BUILD/clgauge" build-quickstart/clgauge
    stand_in make true
    stand_in sudo 'exec "$@"'
    stand_in dpkg-query '[[ $* == *pocl* ]] || echo install ok installed'
    stand_in apt-get "[[ \$* != *pocl-opencl-icd* ]] || cp '$OCL_ICD_VENDORS' vendors/pocl.icd"
    echo "$BUILD/tests/cli/mute_driver.so" >vendors/mute.icd
    unset OCL_ICD_VENDORS
    export PATH=$PWD/bin:$PATH OPENCL_VENDOR_PATH=$PWD/vendors MUTE_DEVICES_CODE=-1
    exits 0 ./quickstart run --case buffer_copy/range
    has err 'installing pocl-opencl-icd'
    has out '^PASSED'
    exits 0 ./quickstart run --case buffer_copy/range
    lacks err installing
}

run_tests
