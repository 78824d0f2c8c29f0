AC_PREREQ([2.70])
AC_INIT([ninegrid], [1.0.0])
AC_CONFIG_SRCDIR([src/cli/main.c])
AC_CONFIG_AUX_DIR([.build-aux])
AM_INIT_AUTOMAKE([foreign subdir-objects -Wall tar-ustar])
AM_SILENT_RULES([yes])

AC_PROG_CC
AC_USE_SYSTEM_EXTENSIONS
AM_PROG_AR
AC_PROG_RANLIB
AC_PROG_LN_S
AC_PROG_SED
AC_SYS_LARGEFILE

# NINEGRID_NEED(NAME, HEADER, FUNCTION, LIBRARY, DEBIAN PACKAGE, FEDORA PACKAGE)
AC_DEFUN([NINEGRID_NEED], [
    found=yes
    AC_CHECK_HEADER([$2], [], [found=no])
    AC_SEARCH_LIBS([$3], [$4], [], [found=no])
    AS_IF([test $found = no],
          [AC_MSG_ERROR([$1 is missing: install the package $5 (Debian) or $6 (Fedora)])])
])
NINEGRID_NEED([POSIX threads], [pthread.h], [pthread_create], [pthread], [libc6-dev], [glibc-devel])
NINEGRID_NEED([GNU argp], [argp.h], [argp_parse], [argp], [libc6-dev], [glibc-devel])
NINEGRID_NEED([libyaml], [yaml.h], [yaml_parser_initialize], [yaml], [libyaml-dev], [libyaml-devel])
NINEGRID_NEED([GMP], [gmp.h], [__gmpz_init], [gmp], [libgmp-dev], [gmp-devel])
AC_CHECK_FUNC([closefrom], [], [AC_MSG_ERROR([glibc 2.34 or later is needed])])

AC_REQUIRE_AUX_FILE([tap-driver.sh])
AC_CHECK_HEADER([cmocka.h], [], [AC_MSG_NOTICE(['make check' will need the package libcmocka-dev])],
                [
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
])
AC_CHECK_PROG([have_bats], [bats], [yes], [no])
AS_IF([test $have_bats = no], [AC_MSG_NOTICE(['make check' will need the package bats])])

AC_ARG_VAR([SANITIZE], [sanitizers to build with, such as address,undefined])
AS_IF([test -n "$SANITIZE"], [SANITIZE_CFLAGS="-fsanitize=$SANITIZE -fno-sanitize-recover=all"])
AC_SUBST([SANITIZE_CFLAGS])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
