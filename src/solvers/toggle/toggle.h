/* The faulty display: CodeVita's Toggle Challenge. */
#pragma once

#include "solvers/solver.h"

extern const struct solver toggle_solver;

/* The solver's larger functions, from the other files of this folder. solver.h describes them. */

bool toggle_is_data(struct span line);
enum match_strength toggle_recognise(const struct text *text);
struct puzzle *toggle_parse(const struct text *text, const struct rules *rules, struct diag *diag);
struct puzzle *toggle_redraw(const struct puzzle *puzzle, const struct rules *rules,
                             struct diag *diag);
struct puzzle *toggle_from_number(struct span number, const struct table *table, struct diag *diag);
void toggle_draw(const struct puzzle *puzzle, size_t faulty, struct drawing *drawing);
void toggle_explain(const struct puzzle *puzzle, struct style style, struct buf *out);
void toggle_code_facts(const struct puzzle *sample, struct facts *facts);
void toggle_statement_facts(const struct puzzle *sample, struct facts *facts);

enum { TOGGLE_SUITE_SIZE = 36 };
struct puzzle *toggle_generate(const struct rules *rules, uint64_t seed, uint64_t index);

extern const struct mistake toggle_mistakes[];
extern const struct feature toggle_features[];
