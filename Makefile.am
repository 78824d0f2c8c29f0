tablesdir = $(pkgdatadir)/tables

WARNINGS = -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes \
	-Wmissing-prototypes -Wwrite-strings -Wvla -Wundef -Wformat=2
AM_CPPFLAGS = -I$(srcdir)/src -DTABLES_DIR='"$(tablesdir)"' -DRUNNER_DIR='"$(pkglibexecdir)"'
AM_CFLAGS = -std=gnu11 $(WARNINGS) $(SANITIZE_CFLAGS)

bin_PROGRAMS = ninegrid
ninegrid_SOURCES = \
	src/cli/advise.c src/cli/generate.c src/cli/grade.c src/cli/judge.c src/cli/main.c \
	src/cli/options.c src/cli/solve.c src/cli/tables.c
LDADD = libninegrid.a

noinst_LIBRARIES = libninegrid.a
libninegrid_a_SOURCES = \
	src/judge/authors.c src/judge/build.c src/judge/classes.c src/judge/exam.c \
	src/judge/gradebook.c src/judge/languages.c src/judge/launch.c src/judge/package.c \
	src/judge/protocol.c src/judge/roster.c src/judge/sandbox.c src/judge/search.c \
	src/judge/sitting.c src/judge/verdict.c src/judge/view.c \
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
ninegrid_runner_CFLAGS = -std=gnu11
ninegrid_runner_LDFLAGS = -Wl,--as-needed
ninegrid_runner_LDADD =
all-local:
	@test -e .tables || ln -s $(abs_srcdir)/tables .tables
