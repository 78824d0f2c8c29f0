/* The commands. Each is given the arguments from its own name on, and returns the exit status. */
#pragma once

enum exit_status {
    EXIT_DONE = 0,
    EXIT_SOME_FAILED = 1, /* done, but some case or program failed */
    EXIT_TROUBLE = 2,     /* the job could not be done */
};

enum exit_status command_grade(int argc, char **argv);
enum exit_status command_swap(int argc, char **argv);
enum exit_status command_audit(int argc, char **argv);
enum exit_status command_export(int argc, char **argv);
enum exit_status command_solve(int argc, char **argv);
enum exit_status command_tables(int argc, char **argv);
enum exit_status command_advise(int argc, char **argv);
enum exit_status command_generate(int argc, char **argv);
enum exit_status command_judge(int argc, char **argv);
