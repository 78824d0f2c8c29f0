tablesdir = $(pkgdatadir)/tables

WARNINGS = -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes \
	-Wmissing-prototypes -Wwrite-strings -Wvla -Wundef -Wformat=2
AM_CPPFLAGS = -I$(srcdir)/src $(DEPENDENCY_CFLAGS) -DSOURCE_DIR='"$(srcdir)"' \
	-DTABLES_DIR='"$(tablesdir)"' -DRUNNER_DIR='"$(pkglibexecdir)"'
# At -O2, gcc would not use vector instructions for the plain loops that scan every file.
AM_CFLAGS = -std=gnu11 -ftree-vectorize $(WARNINGS) $(SANITIZE_CFLAGS)

ARFLAGS = cr

## The program

include $(srcdir)/src/sources.am

bin_PROGRAMS = ninegrid
ninegrid_SOURCES = $(cli_sources)
ninegrid_LDADD = libninegrid.a $(libraries)
libraries = $(YAML_LIBS) $(GMP_LIBS) $(CSV_LIBS) $(MD_LIBS) $(UNISTRING_LIBS)

noinst_LIBRARIES = libninegrid.a
libninegrid_a_SOURCES = $(library_sources)

# Installed by hand, so that --program-prefix does not rename it. Its size is the floor of the
# memory that the judge reports, so it gets no sanitizer.
noinst_PROGRAMS = ninegrid-runner
ninegrid_runner_SOURCES = $(runner_sources) src/sandbox/protocol.c
ninegrid_runner_CFLAGS = -std=gnu11 $(WARNINGS)
ninegrid_runner_LDFLAGS = -Wl,--as-needed
ninegrid_runner_LDADD = $(SECCOMP_LIBS)

install-exec-local: ninegrid-runner
	$(MKDIR_P) '$(DESTDIR)$(pkglibexecdir)'
	$(INSTALL_PROGRAM) ninegrid-runner '$(DESTDIR)$(pkglibexecdir)'

uninstall-local:
	rm -f '$(DESTDIR)$(pkglibexecdir)/ninegrid-runner'

# These have installed paths compiled in.
src/sandbox/mounts.$(OBJEXT) src/tables/catalog.$(OBJEXT): Makefile

# Styles and scripts are assembled into the program, which the compiler's dependencies miss.
src/report/html/page.$(OBJEXT): $(assets)

## Tables and the manual

nobase_dist_pkgdata_DATA = \
	tables/languages.yaml \
	tables/problems/lottery/statement.md tables/problems/toggle/statement.md \
	tables/problems/lottery/solution.c.template tables/problems/lottery/validate.c.template \
	tables/problems/toggle/solution.c.template tables/problems/toggle/validate.c.template \
	tables/payouts/bullseye.yaml tables/payouts/classic.yaml tables/payouts/ladder.yaml \
	tables/glyphs/codevita-2.yaml tables/glyphs/codevita.yaml tables/glyphs/pixel-3x5.yaml \
	tables/glyphs/pixel-5x7.yaml tables/glyphs/seven-segment-tailless.yaml \
	tables/glyphs/seven-segment-hooked.yaml tables/glyphs/seven-segment.yaml

man_MANS = $(pages)

# Options that commands share are written once, and copied into each page at its .so line.
option_texts = man/options/batch.roff man/options/encoding.roff man/options/report.roff \
	man/options/rules.roff man/options/solver.roff
copy_in = /^\.so / { file = dir $$2; while ((getline <file) > 0) print; close(file); next } 1

$(pages): Makefile $(pages:=.in) $(option_texts)
	$(AM_V_GEN)$(MKDIR_P) man && $(AWK) -v dir='$(srcdir)/man/' '$(copy_in)' $(srcdir)/$@.in | \
		$(SED) -e 's|[@]tablesdir@|$(tablesdir)|g' -e 's|[@]VERSION@|$(VERSION)|g' \
		-e 's|[@]pkglibexecdir@|$(pkglibexecdir)|g' >$@

# A binary that is not installed finds the source tree's tables through this link.
all-local:
	@test -d .tables || { rm -f .tables && $(LN_S) '$(srcdir)/tables' .tables; }

uninstall-hook:
	-rmdir '$(DESTDIR)$(tablesdir)/payouts' '$(DESTDIR)$(tablesdir)/glyphs' \
		'$(DESTDIR)$(tablesdir)'/problems/* '$(DESTDIR)$(tablesdir)/problems' \
		'$(DESTDIR)$(tablesdir)' '$(DESTDIR)$(pkgdatadir)' '$(DESTDIR)$(pkglibexecdir)'

## Completion

bashcompletiondir = $(datadir)/bash-completion/completions
dist_bashcompletion_DATA = src/cli/completion/ninegrid.bash
zshcompletiondir = $(datadir)/zsh/site-functions
dist_zshcompletion_DATA = src/cli/completion/_ninegrid

## Tests

include $(srcdir)/tests/sources.am

check_LIBRARIES = tests/libsupport.a
tests_libsupport_a_SOURCES = $(support_sources)

check_PROGRAMS = $(unit_tests) ninegrid-toy
LDADD = tests/libsupport.a libninegrid.a $(libraries) -lcmocka

# The program with a third puzzle. Its list of solvers is the real one with a name added.
ninegrid_toy_SOURCES = $(cli_sources) $(toy_sources)
nodist_ninegrid_toy_SOURCES = tests/toy/list.c
ninegrid_toy_LDADD = $(ninegrid_LDADD)

tests/toy/list.c: src/solvers/list.c
	$(AM_V_GEN)$(MKDIR_P) tests/toy && \
		$(SED) '/define EACH_SOLVER/s/$$/ X(noughts)/' $(srcdir)/src/solvers/list.c >$@

# The sanitizers replace the allocator, so the tests of memory cannot run under them.
if SANITIZED
program_tests = $(cli_tests)
else
program_tests = $(memory_tests) $(cli_tests)
endif

TESTS = $(program_tests) $(unit_tests)
TEST_EXTENSIONS = .bats
LOG_DRIVER = env AM_TAP_AWK='$(AWK)' $(SHELL) $(top_srcdir)/.build-aux/tap-driver.sh --comments
BATS_LOG_DRIVER = $(LOG_DRIVER)
BATS_LOG_COMPILER = bats --tap
tests_environment = top_srcdir='$(abs_srcdir)' BUILD='$(abs_builddir)' SANITIZE='$(SANITIZE)'
tested_bin = $(abs_builddir)
tested_man = $(abs_builddir)/man
AM_TESTS_ENVIRONMENT = export $(tests_environment) BIN='$(tested_bin)' MAN='$(tested_man)';

installcheck-local:
	$(MAKE) $(AM_MAKEFLAGS) check TESTS='$(program_tests)' \
		tested_bin='$(bindir)' tested_man='$(mandir)'

EXTRA_PROGRAMS = tests/bench/floor
tests_bench_floor_LDADD =

.PHONY: bench fuzz print-cppflags
bench: all tests/bench/floor
	$(tests_environment) $(srcdir)/tests/bench/run

fuzz:
	$(tests_environment) LIBS='$(libraries)' \
		$(srcdir)/tests/fuzz/run $(library_sources) $(support_sources)

# The preprocessor's flags, one to a line, for the tools that compile without make.
print-cppflags:
	@printf '%s\n' $(DEFS) $(AM_CPPFLAGS)

EXTRA_DIST = NEWS README.md bootstrap fixtures src/README.md man/report.png $(pages:=.in) \
	$(option_texts) $(assets) $(cli_tests) $(memory_tests) $(test_files)
CLEANFILES = $(man_MANS) $(EXTRA_PROGRAMS) .tables .bootstrap.log demo.html tests/toy/list.c
# installcheck writes these even if TESTS is given on the command line.
CLEANFILES += $(program_tests:.bats=.log) $(program_tests:.bats=.trs)

clean-local:
	rm -rf .fuzz
