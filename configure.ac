AC_PREREQ([2.70])
AC_INIT([ninegrid], [2.0.0])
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

m4_ifndef([PKG_PROG_PKG_CONFIG], [m4_fatal([install pkg-config, then run autoreconf again])])
PKG_PROG_PKG_CONFIG

# NINEGRID_MISSING(NAME, DEBIAN PACKAGE, FEDORA PACKAGE)
AC_DEFUN([NINEGRID_MISSING],
         [AC_MSG_ERROR([$1 is missing: install the package $2 (Debian) or $3 (Fedora)])])

# NINEGRID_NEED(VARIABLE, MODULE, DEBIAN PACKAGE, FEDORA PACKAGE)
AC_DEFUN([NINEGRID_NEED], [
    PKG_CHECK_MODULES([$1], [$2], [], [NINEGRID_MISSING([$2], [$3], [$4])])
    DEPENDENCY_CFLAGS="$DEPENDENCY_CFLAGS $[]$1[]_CFLAGS"
])
AC_SUBST([DEPENDENCY_CFLAGS])
NINEGRID_NEED([YAML], [yaml-0.1], [libyaml-dev], [libyaml-devel])
NINEGRID_NEED([GMP], [gmp], [libgmp-dev], [gmp-devel])
NINEGRID_NEED([SECCOMP], [libseccomp], [libseccomp-dev], [libseccomp-devel])

NINEGRID_NEED([MD], [libmd], [libmd-dev], [libmd-devel])

# NINEGRID_LOAD(VARIABLE, MODULE, DEBIAN PACKAGE, FEDORA PACKAGE, FILE, FUNCTION)
# For a library that is loaded on first use: defines VARIABLE_SONAME as the name that a link records.
AC_CHECK_TOOL([OBJDUMP], [objdump], [false])
AC_DEFUN([NINEGRID_LOAD], [
    NINEGRID_NEED([$1], [$2], [$3], [$4])
    linked_libs=$LIBS LIBS=$[]$1[]_LIBS soname=
    AC_LINK_IFELSE([AC_LANG_CALL([], [$6])],
        [soname=$($OBJDUMP -p conftest$EXEEXT | $SED -n 's/^ *NEEDED *\($5\.so\)/\1/p')])
    LIBS=$linked_libs
    AS_IF([test -z "$soname"], [NINEGRID_MISSING([the shared $5], [$3], [$4])])
    AC_DEFINE_UNQUOTED([$1_SONAME], ["$soname"])
])
NINEGRID_LOAD([ARCHIVE], [libarchive], [libarchive-dev], [libarchive-devel],
              [libarchive], [archive_read_new])
NINEGRID_LOAD([ZLIB], [zlib], [zlib1g-dev], [zlib-devel], [libz], [gzread])
NINEGRID_LOAD([XLSX], [xlsxwriter], [libxlsxwriter-dev], [libxlsxwriter-devel],
              [libxlsxwriter], [workbook_new])
# Its pkg-config file gives the version of the soname, so look for what 0.9.9 added.
AC_CHECK_LIB([xlsxwriter], [worksheet_ignore_errors], [:],
             [AC_MSG_ERROR([libxlsxwriter 0.9.9 or later is needed])], [$XLSX_LIBS])

# These two offer no pkg-config file.
AC_CHECK_LIB([unistring], [u8_check], [AC_SUBST([UNISTRING_LIBS], [-lunistring])],
             [NINEGRID_MISSING([libunistring], [libunistring-dev], [libunistring-devel])])
AC_CHECK_LIB([csv], [csv_init], [AC_SUBST([CSV_LIBS], [-lcsv])],
             [NINEGRID_MISSING([libcsv], [libcsv-dev], [libcsv-devel])])
AC_CHECK_FUNC([argp_parse], [], [NINEGRID_MISSING([GNU argp], [libc6-dev], [glibc-devel])])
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
AS_IF([test -n "$SANITIZE"],
      [SANITIZE_CFLAGS="-fsanitize=$SANITIZE -fno-sanitize-recover=all -DSANITIZED"])
AC_SUBST([SANITIZE_CFLAGS])
AM_CONDITIONAL([SANITIZED], [test -n "$SANITIZE"])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
