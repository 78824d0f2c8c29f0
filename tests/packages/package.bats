#!/usr/bin/env bats
# The statement, samples and templates of a complete package.
load ../cli/common

STATEMENT=p/problem_statement

# package STATUS ARGUMENT...
package() { expect "$1" ninegrid export --layout kattis "${@:2}"; }

# described TEXT: exports p from a table whose description is TEXT, in YAML's double quotes.
described() {
    rm -rf p
    ticket t/1.in
    printf 'description: "%s"\nextends: classic\npayouts: {15: 4321}\n' "$1" >mine.yaml
    package 0 --payouts mine.yaml -o p t
}

# The statement has one sample, which passes in the package and alone.
statement_passes() {
    cp $STATEMENT/problem.md alone.md
    for statement in $STATEMENT/problem.md alone.md; do
        expect 0 ninegrid grade "$statement"
        column_is answer "1 5 6 4321"
        column_is status pass
    done
}

# sample_is_not_the_ticket SOURCE...
sample_is_not_the_ticket() {
    rm -rf p
    package 0 -o p "$@"
    for sample in p/data/sample/*.in; do
        expect 1 cmp "$sample" "$TICKET"
    done
}

@test "special characters in a description stay text in every format" {
    described '<script>a&b</script> \\input{x} 5% #1 *c* [d](e) {{samples}}'
    statement_passes
    grep -F '&lt;script&gt;a&amp;b' $STATEMENT/problem.html
    grep -F '5\% \#1' $STATEMENT/problem.en.tex
    expect 1 grep -F '\input' $STATEMENT/problem.en.tex
    expect 1 grep -E '(^|[^\])(<script>|\*c\*|\[d\]\(e\))' $STATEMENT/problem.md
}

@test "a description that looks like a sample or a table does not disturb grading" {
    for text in 'Sample Input' 'Sample Output:' 'Example 1' '15 200' '6 7 8 9 10' '```' '| 15 | 9 |' \
        'a\n\n## Sample Input\n\n1 2 3\n4 5 6\n7 8 0\n1 1\n2 2\n2 3\n1'; do
        described "$text"
        statement_passes
    done
}

@test "a secret case never becomes a sample" {
    for place in a/secret b/data/secret/group c/secret/sample d/sample/secret e/secret; do
        ticket $place/1.in
    done
    ticket e/0.in
    bsdtar -a -cf b.zip b
    for source in a a/secret a/secret/1.in b b/data/secret/group b.zip c d e; do
        sample_is_not_the_ticket $source
    done
    cd a/secret
    package 0 -o ../../here .
    expect 1 cmp ../../here/data/sample/*.in "$TICKET"
}

@test "a sample stays one if the secret folder has a copy of it, as packages often do" {
    ticket t/secret/1.in && ticket t/sample/1.in
    expect 0 ninegrid export --layout kattis -o package t
    cmp package/data/sample/1.in "$TICKET"
}

@test "a generated sample is not one of the secret cases" {
    ticket t/secret/1.in
    package 0 -o first t
    cp first/data/sample/*.in t/secret/2.in
    package 0 -o second t
    expect 1 cmp second/data/sample/*.in t/secret/2.in
}

@test "the same input gives the same bytes, and other data gives another uuid" {
    ninegrid generate -q --count 3 --seed 1 lottery t/secret
    ninegrid generate -q --count 3 --seed 2 lottery u/secret
    mkdir a b c
    for name in p p.zip; do
        TZ=UTC0 package 0 -o a/$name t
        touch -d 2001-02-03 t/secret/*
        TZ=EAST-9 package 0 -o b/$name t
    done
    diff -r a b
    package 0 -o c/p u
    same "$(grep -h '^uuid: ' {a,c}/p/problem.yaml | sort -u | wc -l)" 2
}

@test "a name that Kattis refuses is mentioned" {
    package 0 -o Lottery-2027 "$TICKET"
    says Kattis
    package 0 -o lottery2027 "$TICKET"
    [[ $stderr != *Kattis* ]]
}

@test "swap refuses a package, and the command that it names works" {
    ticket t/1.in
    for target in all/p all/p/data all; do
        rm -rf all before && mkdir all
        package 0 -o all/p t
        copy all before
        expect 2 ninegrid swap --payouts ladder $target
        diff -r before all
        says "ninegrid export"
        follow_advice "$stderr"
        same "$(xargs <"$(cells exported | sed 's/|.*//; s/in$/ans/')")" "1 5 6 1000"
    done
}

@test "a project overrides one template, and keeps the others" {
    ticket t/1.in && mkdir -p tables/problems/lottery
    printf '# Our Ticket\n\n{{samples}}\n' >tables/problems/lottery/statement.md
    package 0 -o p t
    grep -F '\problemname{Our Ticket}' $STATEMENT/problem.en.tex
    test -s p/submissions/accepted/solution.c
}

@test "a broken template is an error with its file and line, and nothing is written" {
    ticket t/1.in && mkdir -p tables/problems/lottery
    while IFS='|' read -r name text place; do
        printf '%b' "$text" >"tables/problems/lottery/$name"
        package 2 -o p t
        says "lottery/$name$place"
        same "$(echo *)" "t tables"
        rm "tables/problems/lottery/$name"
    done <<'END'
statement.md|# Title\n\n{{nonsense}}\n\n{{samples}}\n|:3:
statement.md|No title\n\n{{samples}}\n|:1:
statement.md|# No samples\n|:
solution.c.template|int a;\n{{payouts\n|:2:
validate.c.template|\n\n{{width}}\n|:3:
END
}

@test "a template that is a link to nothing is an error" {
    ticket t/1.in && mkdir -p tables/problems/lottery
    ln -s gone tables/problems/lottery/statement.md
    package 2 -o p t
    says lottery/statement.md
    test ! -e p
}
