tablesdir = $(pkgdatadir)/tables

WARNINGS = -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes \
	-Wmissing-prototypes -Wwrite-strings -Wvla -Wundef -Wformat=2
AM_CPPFLAGS = -I$(srcdir)/src -DTABLES_DIR='"$(tablesdir)"' -DRUNNER_DIR='"$(pkglibexecdir)"'
AM_CFLAGS = -std=gnu11 $(WARNINGS) $(SANITIZE_CFLAGS)

ARFLAGS = cr

## The program

bin_PROGRAMS = ninegrid
ninegrid_SOURCES = \
	src/cli/advise.c src/cli/generate.c src/cli/grade.c src/cli/judge.c src/cli/main.c \
	src/cli/options.c src/cli/solve.c src/cli/tables.c
LDADD = libninegrid.a

noinst_LIBRARIES = libninegrid.a
libninegrid_a_SOURCES = \
	src/judge/authors.c src/judge/build.c src/judge/classes.c src/judge/exam.c \
	src/judge/gradebook.c src/judge/hints.c src/judge/languages.c src/judge/launch.c \
	src/judge/package.c src/judge/protocol.c src/judge/roster.c src/judge/sandbox.c \
	src/judge/search.c src/judge/sitting.c src/judge/verdict.c src/judge/view.c \
	src/batch/answer.c src/batch/argument.c src/batch/batch.c src/batch/case.c \
	src/batch/folder.c src/batch/grade.c src/batch/listing.c src/batch/naming.c \
	src/batch/pool.c src/batch/settings.c src/batch/suite.c src/batch/walk.c \
	src/report/csv.c src/report/progress.c src/report/summary.c \
	src/solvers/registry.c \
	src/solvers/lottery/advise.c src/solvers/lottery/draw.c src/solvers/lottery/explain.c \
	src/solvers/lottery/generate.c src/solvers/lottery/lottery.c \
	src/solvers/lottery/mistakes.c src/solvers/lottery/parse.c \
	src/solvers/lottery/show_table.c src/solvers/lottery/strategy.c \
	src/solvers/lottery/ticket.c \
	src/solvers/toggle/display.c src/solvers/toggle/draw.c src/solvers/toggle/explain.c \
	src/solvers/toggle/generate.c src/solvers/toggle/invent.c src/solvers/toggle/mistakes.c \
	src/solvers/toggle/parse.c src/solvers/toggle/readings.c src/solvers/toggle/rows.c \
	src/solvers/toggle/show_table.c src/solvers/toggle/toggle.c \
	src/tables/catalog.c src/tables/fields.c src/tables/glyphs.c src/tables/payouts.c \
	src/tables/table.c src/tables/yaml.c \
	src/base/alloc.c src/base/buf.c src/base/cleanup.c src/base/diag.c src/base/file.c \
	src/base/lines.c src/base/message.c src/base/outfile.c src/base/path.c src/base/random.c \
	src/base/scan.c src/base/span.c src/base/style.c src/base/text.c src/base/utf8.c \
	src/base/words.c

# Its size is the floor of the memory that the judge reports, so it gets no sanitizer or library.
pkglibexec_PROGRAMS = ninegrid-runner
ninegrid_runner_SOURCES = \
	src/judge/runner/family.c src/judge/runner/filter.c src/judge/runner/main.c \
	src/judge/runner/run.c \
	src/judge/protocol.c
ninegrid_runner_CFLAGS = -std=gnu11 $(WARNINGS)
ninegrid_runner_LDFLAGS = -Wl,--as-needed
ninegrid_runner_LDADD =

noinst_HEADERS = \
	src/base/alloc.h src/base/buf.h src/base/cleanup.h src/base/clock.h src/base/diag.h \
	src/base/file.h src/base/lines.h src/base/message.h src/base/outfile.h src/base/path.h \
	src/base/random.h src/base/scan.h src/base/span.h src/base/style.h src/base/text.h \
	src/base/utf8.h src/base/words.h src/batch/answer.h src/batch/argument.h src/batch/batch.h \
	src/batch/case.h src/batch/folder.h src/batch/grade.h src/batch/listing.h \
	src/batch/naming.h src/batch/pool.h src/batch/settings.h src/batch/suite.h \
	src/batch/walk.h src/cli/commands.h src/cli/options.h src/judge/authors.h \
	src/judge/build.h src/judge/classes.h src/judge/exam.h src/judge/gradebook.h \
	src/judge/hints.h src/judge/languages.h src/judge/launch.h src/judge/package.h \
	src/judge/protocol.h src/judge/roster.h src/judge/sandbox.h src/judge/sitting.h \
	src/judge/verdict.h src/judge/view.h src/report/csv.h src/report/progress.h \
	src/report/summary.h src/solvers/registry.h src/solvers/solver.h src/tables/catalog.h \
	src/tables/fields.h src/tables/glyphs.h src/tables/payouts.h src/tables/table.h \
	src/tables/yaml.h \
	src/judge/runner/family.h src/judge/runner/filter.h src/judge/runner/run.h \
	src/solvers/lottery/draw.h src/solvers/lottery/lottery.h src/solvers/lottery/strategy.h \
	src/solvers/lottery/ticket.h src/solvers/toggle/display.h src/solvers/toggle/draw.h \
	src/solvers/toggle/invent.h src/solvers/toggle/readings.h src/solvers/toggle/rows.h \
	src/solvers/toggle/toggle.h

# These have installed paths compiled in.
src/cli/tables.$(OBJEXT) src/judge/view.$(OBJEXT) src/tables/catalog.$(OBJEXT): Makefile

## Tables and the manual

nobase_dist_pkgdata_DATA = \
	tables/languages.yaml \
	tables/payouts/bullseye.yaml tables/payouts/classic.yaml tables/payouts/ladder.yaml \
	tables/glyphs/codevita-2.yaml tables/glyphs/codevita.yaml tables/glyphs/pixel-3x5.yaml \
	tables/glyphs/pixel-5x7.yaml tables/glyphs/seven-segment-tailless.yaml \
	tables/glyphs/seven-segment.yaml

man_MANS = man/ninegrid.1 man/ninegrid-cases.5 man/ninegrid-tables.5

make_page = $(AM_V_GEN)$(MKDIR_P) man && $(SED) -e 's|[@]tablesdir@|$(tablesdir)|g' \
	-e 's|[@]pkglibexecdir@|$(pkglibexecdir)|g' -e 's|[@]VERSION@|$(VERSION)|g' \
	$(srcdir)/$@.in >$@

man/ninegrid.1: man/ninegrid.1.in Makefile
	$(make_page)
man/ninegrid-cases.5: man/ninegrid-cases.5.in Makefile
	$(make_page)
man/ninegrid-tables.5: man/ninegrid-tables.5.in Makefile
	$(make_page)

# A binary that is not installed finds the source tree's tables through this link.
all-local:
	@test -d .tables || { rm -f .tables && $(LN_S) '$(srcdir)/tables' .tables; }

uninstall-hook:
	-rmdir '$(DESTDIR)$(tablesdir)/payouts' '$(DESTDIR)$(tablesdir)/glyphs' \
		'$(DESTDIR)$(tablesdir)' '$(DESTDIR)$(pkgdatadir)' '$(DESTDIR)$(pkglibexecdir)'

## Tests

check_LIBRARIES = tests/libsupport.a
tests_libsupport_a_SOURCES = tests/support/support.c tests/support/support.h tests/unit/unit.h

check_PROGRAMS = tests/unit/judging tests/unit/pool tests/unit/readings tests/unit/spelling \
	tests/unit/strategy tests/unit/suites tests/unit/text
unit_libraries = tests/libsupport.a libninegrid.a -lcmocka
tests_unit_judging_LDADD = $(unit_libraries)
tests_unit_pool_LDADD = $(unit_libraries)
tests_unit_readings_LDADD = $(unit_libraries)
tests_unit_spelling_LDADD = $(unit_libraries)
tests_unit_strategy_LDADD = $(unit_libraries)
tests_unit_suites_LDADD = $(unit_libraries)
tests_unit_text_LDADD = $(unit_libraries)

cli_tests = \
	tests/cli/class.bats tests/cli/faults.bats tests/cli/generate.bats tests/cli/grade.bats \
	tests/cli/manual.bats tests/cli/samples.bats tests/cli/sandbox.bats tests/cli/solve.bats \
	tests/cli/tables.bats tests/cli/verdicts.bats

TESTS = $(check_PROGRAMS) $(cli_tests)
TEST_EXTENSIONS = .bats
LOG_DRIVER = env AM_TAP_AWK='$(AWK)' $(SHELL) $(top_srcdir)/.build-aux/tap-driver.sh --comments
BATS_LOG_DRIVER = $(LOG_DRIVER)
BATS_LOG_COMPILER = bats --tap
tests_environment = top_srcdir='$(abs_srcdir)' SANITIZE='$(SANITIZE)'
AM_TESTS_ENVIRONMENT = export $(tests_environment) BIN='$(abs_builddir)' MAN='$(abs_builddir)/man';

installcheck-local:
	cd $(srcdir) && $(tests_environment) BIN='$(bindir)' MAN='$(mandir)' bats --tap $(cli_tests)

EXTRA_PROGRAMS = tests/bench/floor
tests_bench_floor_LDADD =

.PHONY: bench fuzz
bench: all tests/bench/floor
	$(tests_environment) $(srcdir)/tests/bench/run

fuzz:
	$(tests_environment) $(srcdir)/tests/fuzz/run

EXTRA_DIST = README.md bootstrap fixtures src/README.md $(man_MANS:=.in) $(cli_tests) \
	tests/cli/common.bash tests/samples tests/fuzz tests/bench/README.md \
	tests/bench/run tests/tally
CLEANFILES = $(man_MANS) $(EXTRA_PROGRAMS) .tables .bootstrap.log

clean-local:
	rm -rf .fuzz
