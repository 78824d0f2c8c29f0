#!/usr/bin/env bats
# Which files are cases, and which are their answers.
load common

# wrong CASE ANSWER: the statement's example, with an answer that is not its own.
wrong() {
    ticket "$1" "$2"
    echo 1 5 6 72 >"$2"
}

@test "a wrong answer fails under every swap of words, in a folder, a zip or by its own name" {
    local pairs=(1.in:1.ok 1.in:1.answer 1.inp:1.out 1.input:1.output grid.in.1:grid.out.1 I.1:O.1
        input_week_1.txt:output_week_1.txt input1.in:output1.out input1.in:expected1.ans
        data_input1.txt:data_ok1.txt Input_A.TXT:OUTPUT_a.txt 3in:3out ok_1.inp:ok_1.ans
        a-in-b.in.1:a-in-b.out.1 input.md:output.md 测试in1:测试out1
        inputs/1.txt:outputs/1.txt ins/a:outs/a input/1.txt:expected/1.txt Inputs/1.in:Answers/1.ans
        test_inputs/in_a.dat:test_outputs/out_a.dat in_1/a.txt:ok_1/a.txt in/1.in:output/1.ok)
    local rows=() n=0
    for pair in "${pairs[@]}"; do
        wrong "t/$((++n))/${pair%:*}" "t/$n/${pair#*:}"
        rows+=("t/$n/${pair%:*}")
    done
    zip -qr t.zip t
    for path in t.zip t; do
        expect 1 ninegrid grade $path
        says "$n cases: 0 pass, $n fail, 0 solved, 0 error; 0 skipped"
    done
    column_is case "$(IFS='|' && echo "${rows[*]}")"
    expect 1 ninegrid grade "${rows[@]}"
    says "$n fail"
}

@test "a word is bounded by anything but a letter" {
    ticket begin1.txt begout1.txt
    ticket inner.txt outner.txt
    ticket aI.1.txt aO.1.txt
    expect 1 ninegrid grade .
    column_is status "solved|error|solved|error|solved"
    says "begout1.txt: error: an answer file with no case"
}

@test "the judges' patterns come first, and then the order of the words" {
    ticket 1.in 1.sol && wrong 1.in 1.ok
    ticket 2.inp 2.output && wrong 2.inp 2.expected
    ticket a.in a.ok && wrong A.in A.ok
    expect 1 ninegrid grade .
    column_is case "./1.in|./2.inp|./A.in|./a.in"
    column_is status "error|error|fail|pass"
    prints "./1.ok gives another answer (1 5 6 72) than ./1.sol"
}

@test "common words do not make cases of other files, or answers of cases" {
    mkdir input_validators output_validators
    echo 'int main(void) {}' | tee input.c output.c {input,output}_validators/{run,check.py} >/dev/null
    ticket check-in/1.txt check-in/1.out && ticket check-out/1.txt check-out/1.out
    ticket zero-in-line.in && ticket zero-out-line.in
    expect 0 ninegrid grade --strict .
    column_is status "pass|pass|solved|solved"
    says "6 skipped"
}

@test "a broken case with an answer is an error, under any name that pairs" {
    ticket grid.in.1 grid.out.1 && ticket inputs/small.md outputs/small.md
    echo lost | tee grid.in.1 >inputs/small.md
    expect 1 ninegrid grade .
    column_is status "error|error"
}

@test "a lone answer is reported whatever it is called, and wherever the folder is" {
    for folder in plain handouts; do
        ticket $folder/1.in $folder/1.res
        echo Invalid >$folder/verdict
        echo 'See the handout.' >$folder/notes.txt
        expect 1 ninegrid grade $folder
        says "1.res: error: an answer file with no case"
        says "verdict: warning: it has only numbers, so it may be an answer file with no case"
        expect 1 ninegrid grade --strict $folder
        column_is case "$folder/1.in|$folder/1.res|$folder/verdict"
    done
}

@test "answers that cannot be looked for are an error" {
    wrong t/in/1.txt t/out/1.txt
    chmod 111 t
    for path in t/in t/in/1.txt; do
        expect 1 unprivileged ninegrid grade $path
        prints "cannot look for its answers in t/: Permission denied"
    done
    chmod 755 t && chmod 0 t/out
    expect 1 unprivileged ninegrid grade t/in
    chmod 755 t/out
    prints "its answers in t/out: Permission denied"
    rm -r t/out && ln -s gone t/out
    expect 1 ninegrid grade t/in
    prints "its answers in t/out: No such file"
}

@test "siblings are found from inside the folder too" {
    wrong t/inputs/1.txt t/outputs/1.txt
    cd t/inputs
    for path in . 1.txt ../inputs/.; do
        expect 1 ninegrid grade $path
        column_is status fail
    done
}

@test "--require-answers makes a case with no answer an error" {
    ticket 1.in 1.out && ticket 2.in
    cp "$SAMPLES/forms/ticket-pasted-with-output.in" 3.in
    expect 1 ninegrid grade --require-answers .
    column_is status "pass|error|pass"
    column_is detail "|it has no answer file|"
    expect 0 ninegrid grade --require-answers --write-answers .
}

@test "two cases that share an answer are each warned of when writing, and it is not written" {
    wrong name/1.txt name/1.out && ticket name/1.dat
    wrong soft/1.in soft/1.out && ticket soft/2.in && ln -s 1.out soft/2.out
    wrong hard/1.in hard/1.out && ticket hard/2.in && ln hard/1.out hard/2.out
    wrong far/a/1.in far/a/1.out && ticket far/b/1.in && ln -s ../a/1.out far/b/1.out
    wrong both/in/1.txt both/out/1.txt && ticket both/input/1.txt
    wrong dir/a/in/1 dir/a/out/1 && ticket dir/b/in/1 && ln -s ../a/out dir/b/out
    for folder in name soft hard far both dir; do
        expect 1 ninegrid grade --write-answers=all $folder
        column_is expected "1 5 6 72|1 5 6 72"
        same "$(grep -c 'warning: it shares its answer file' <<<"$output")" 2
    done
    expect 1 ninegrid grade --write-answers=all soft/1.in
    prints "with the case soft/2.in"
    rm name/1.out
    expect 0 ninegrid grade --write-answers name
    column_is status "solved|solved"
    test ! -e name/1.out
}

@test "a run that writes nothing accepts linked answer files, even under --strict" {
    ticket 1.in 1.out && ticket 2.in && ticket 3.in
    ln 1.out 2.out && ln -s 1.out 3.out
    expect 0 ninegrid grade --strict .
    column_is detail "||"
}

@test "links to both files of a case share nothing" {
    wrong sample/1.in sample/1.ans
    mkdir secret && ln -s ../sample/1.{in,ans} secret
    expect 0 ninegrid grade --write-answers=all .
    column_is detail "|"
}

@test "only in a package are the folders of wrong data skipped" {
    ticket p/data/secret/1.in p/data/secret/1.ans
    for folder in data/invalid_{input,answers,output} data/valid_output files/tests/checker; do
        wrong "p/$folder/1.in" "p/$folder/1.ans"
    done
    expect 1 ninegrid grade p
    says "1 pass, 5 fail"
    touch p/problem.{yaml,xml}
    zip -qr p.zip p
    for path in p p.zip; do
        expect 0 ninegrid grade $path
        says "1 case: 1 pass, 0 fail, 0 solved, 0 error; 7 skipped"
    done
    expect 0 ninegrid grade p/data
    expect 1 ninegrid grade p/data/invalid_input
}

@test "--write-answers swaps words as the folder does" {
    ticket ok/1.in ok/1.ok && ticket ok/2.in
    ticket dmoj/grid.in.1 && ticket usaco/I.1
    ticket week/Input_A.txt week/Expected_A.txt && ticket week/Input_B.txt
    ticket p/inputs/1.txt p/outputs/1.txt && ticket p/inputs/2.txt
    ticket built-in/1.in
    expect 0 ninegrid grade -v --write-answers .
    for file in ok/2.ok dmoj/grid.out.1 usaco/O.1 week/Expected_B.txt p/outputs/2.txt built-in/1.out; do
        cmp $file "$FIXTURES/lottery/example.out"
        says "$file: written"
    done
    expect 0 ninegrid grade --strict --require-answers .
}

@test "a new answer is not given a name that would make it a case" {
    ticket t/inputs/1.txt t/outputs/1.txt && ticket t/inputs/2.in
    expect 0 ninegrid grade --write-answers t/inputs
    expect 0 ninegrid grade --require-answers t
    column_is status "pass|pass"
}

@test "each folder is visited once, under its own name if it has one there" {
    for n in {1..20}; do ticket "t/$n/1.in"; done
    for n in {1..19}; do ln -s "../$((n + 1))" "t/$n/a" && ln -s "../$((n + 1))" "t/$n/b"; done
    ticket outside/deep/1.in && ticket t/.store/1.in
    ln -s ../outside/deep t/x && ln -s ../outside t/y && ln -s ../outside/deep t/z
    ln -s .store t/shown && ln -s 7 t/0
    tar -cf t.tar t outside
    expect 0 timeout 60 ninegrid grade -v t
    column_is case "$(printf 't/%s/1.in|' {1..20} shown)t/x/1.in"
    says "t/0: skipped: the same folder as"
    expect 0 timeout 60 ninegrid grade t.tar/t
    says "22 cases"
}

@test "linked cases are graded again where they have other answers" {
    ticket a/in/1.txt a/out/1.txt
    mkdir -p b/out && ln -s ../a/in b/in && echo 1 5 6 72 >b/out/1.txt
    expect 1 ninegrid grade .
    column_is status "pass|fail"
}

@test "an answer in a second folder of answers does not go unseen" {
    ticket t/in/1.txt t/out/1.txt
    mkdir t/expected && echo 1 5 6 72 >t/expected/1.txt
    expect 1 ninegrid grade --strict t
    column_is status error
    prints "t/expected/1.txt gives another answer"
}

@test "nor does a lone answer beside the folder that was named" {
    ticket t/in/1.txt t/out/1.txt
    echo 1 5 6 72 >t/out/2.txt
    for paths in t/in 't/in t/out'; do
        # shellcheck disable=SC2086
        expect 1 ninegrid grade $paths
        same "$(grep -c 't/out/2.txt: error: an answer file with no case' <<<"$stderr")" 1
    done
}

@test "an answer is not written for one folder if another, not named, shares it" {
    ticket t/in/1.txt t/out/1.txt
    mkdir t/input && sed '$s/7/1/' "$TICKET" >t/input/1.txt
    for path in t/input t/input/1.txt; do
        expect 1 ninegrid grade --write-answers=all $path
        same "$(xargs <t/out/1.txt)" "1 5 6 180"
    done
}

@test "a case under a name that no case has is not called an answer" {
    ticket t/1.in && ticket t/2.stdin
    expect 0 ninegrid grade t
    says "t/2.stdin: warning: it looks like a case"
}

@test "names that differ only in letter case keep their own answers" {
    ticket t/a.in t/a.out
    ticket t/A.in && echo 1 5 6 72 >t/A.out
    ticket t/b.in && ticket t/B.in t/B.out
    ticket t/g.in.1 && ticket t/G.in.1 t/G.out.1
    expect 1 ninegrid grade t
    same "$(cut -d , -f 1,4 <<<"$output" | LC_ALL=C sort | xargs)" \
        "case,status t/A.in,fail t/B.in,pass t/G.in.1,pass t/a.in,pass t/b.in,solved t/g.in.1,solved"
}

@test "notes, a.out, caches and editors' backups are not cases or answers" {
    ticket t/1.in t/1.out
    echo 'Checked on Monday.' >t/1.txt
    printf '\177ELF\0\0' >t/a.out
    ticket t/cache/2.in && touch t/cache/CACHEDIR.TAG
    for name in '1.in~' 1.in.bak 1.in.orig '#1.in#' .1.in.swp; do ticket "t/$name"; done
    for name in '1.out~' 1.out.bak; do echo 1 5 6 72 >"t/$name"; done
    expect 0 ninegrid grade --strict t
    column_is case t/1.in
    says "10 skipped"
}

@test "--pair states the naming, for a folder, an archive or a file" {
    while IFS='|' read -r pair case answer; do
        rm -rf t t.zip
        ticket "t/${case/N/1}" "t/${answer/N/1}" && wrong "t/${case/N/2}" "t/${answer/N/2}"
        ticket t/other.in
        zip -qr t.zip t
        for path in t t.zip/t; do
            expect 1 ninegrid grade --require-answers --pair "$pair" $path
            column_is status "pass|fail"
        done
        expect 1 ninegrid grade --pair "$pair" "t/${case/N/2}"
        ticket "t/${case/N/3}" && rm "t/${case/N/1}"
        expect 1 ninegrid grade --write-answers --pair "$pair" t
        cmp "t/${answer/N/3}" "$FIXTURES/lottery/example.out"
        says "${answer/N/1}: error: an answer file with no case"
    done <<'END'
%.txt=%_expected.txt|deep/N.txt|deep/N_expected.txt
cases/%=answers/%|cases/N.md|answers/N.md
q%=a%|week/qN|week/aN
%_q.txt=%.txt|N_q.txt|N.txt
./%.q=keys/%.k|week/N.q|week/keys/N.k
END
}

@test "pair in the settings is relative to that file, and --pair overrides it" {
    wrong t/cases/a/1 t/answers/a/1
    echo "pair: 'cases/%=answers/%'" >t/ninegrid.yaml
    for path in t t/cases t/cases/a/1; do
        expect 1 ninegrid grade $path
        column_is status fail
    done
    (cd t/cases/a && expect 1 ninegrid grade .)
    expect 0 ninegrid grade --pair 'cases/%=none/%' t
    ninegrid generate -q lottery t/more
    expect 0 ninegrid grade --require-answers t/more
    echo 'pair: %.q=%.a' >t/ninegrid.yaml
    expect 2 ninegrid grade t
    says "t/ninegrid.yaml:1: found a value that starts with %"
    for pair in %.in %=% a=b /%=%.a %%=%; do expect 2 ninegrid grade --pair $pair "$TICKET"; done
}

@test "every command that reads cases takes --pair and --exclude" {
    need_sandbox
    ticket t/q1 t/a1 && wrong t/q2 t/a2
    naming=(--pair 'q%=a%' --exclude q2)
    expect 1 ninegrid audit "${naming[@]}" t
    [[ $output != *"wrong answer"* ]]
    follow_advice "$output"
    c_program ana.c 'right();'
    expect 0 ninegrid judge -p ana.c "${naming[@]}" t
    expect 0 ninegrid swap --payouts ladder "${naming[@]}" t
    same "$(cat t/a1 t/a2 | xargs)" "1 5 6 1000 1 5 6 72"
}

@test "--exclude skips by name or by path, and an excluded case keeps its answer" {
    ticket t/1.in t/1.out && echo 1 5 6 72 >t/1.ans
    wrong t/old/1.in t/old/1.out && wrong t/a/draft.in t/a/draft.out && wrong t/a/b/1.in t/a/b/1.out
    expect 0 ninegrid grade -v --strict --exclude old/ --exclude 'dr*.in' --exclude a/b --exclude '*.ans' t
    column_is case t/1.in
    says "t/old: skipped: it matches --exclude"
    expect 0 ninegrid grade --exclude 'draft*' t/a/draft.in "$TICKET"
}

@test "the samples of unearned passes" {
    cd "$SAMPLES/folders"
    expect 0 ninegrid grade titled-answers trailing-comment
    says "6 pass"
    for folder in two-answers pasted-and-file; do
        expect 1 ninegrid audit --format csv $folder
        prints "wrong-answer,problem,1"
        prints "outside-statement,ok"
    done
    expect 1 ninegrid grade --require-answers misnamed-case
    expect 1 ninegrid grade invalid-above-answer
    expect 1 ninegrid grade --pair 'cases/%=answers/%' own-naming
    column_is status "pass|fail"
}

@test "neither the order of a listing nor an unrelated folder changes a row" {
    python3 "$BATS_TEST_DIRNAME/shuffle_listing.py" "$TICKET"
}
