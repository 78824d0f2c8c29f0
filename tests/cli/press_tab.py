"""Types a line and Tab into an interactive shell, and prints what our completion offers.

Usage: press_tab.py bash|zsh FOLDER_OF_SCRIPTS LINE
"""

import os
import pty
import sys
import tempfile
from pathlib import Path

# Each wraps the point where offers are made, writes them to $OFFERS, and then ends the shell.
SET_UP = {
    "bash": r"""
source "$SCRIPTS/ninegrid.bash"
record() { _ninegrid "$@"; printf '%s\n' "${COMPREPLY[@]}" >"$OFFERS"; kill -KILL $$; }
complete -F record ninegrid
""",
    "zsh": r"""
fpath=($SCRIPTS $fpath)
autoload compinit && compinit -u -d "${BATS_FILE_TMPDIR:-$ZDOTDIR}/zcompdump"
compadd() {
    local -a found
    if [[ " ${@[1,(i)(-|--)]} " != *" -"[OAD]" "* ]]; then
        builtin compadd -O found "$@"
        print -rl -- $found >>$OFFERS
    fi
    builtin compadd "$@"
}
record() { zle complete-word; kill -KILL $$; }
zle -N record && bindkey '^I' record
""",
}


def main(shell: str, scripts: str, line: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        start_up, offers = Path(folder, ".zshrc"), Path(folder, "offers")
        start_up.write_text(SET_UP[shell] + "PS1=ready\n")
        child, terminal = pty.fork()
        if child == 0:
            os.environ.update(SCRIPTS=scripts, OFFERS=str(offers), ZDOTDIR=folder, TERM="xterm")
            os.execlp(shell, shell, *(["--rcfile", str(start_up)] if shell == "bash" else ["-d"]))
        shown = b""
        while b"ready" not in shown:
            shown += os.read(terminal, 4096)
        # If Tab does not end the shell, the next line does.
        os.write(terminal, f"{line}\t\x15exit\n".encode())
        try:
            while os.read(terminal, 4096):
                pass
        except OSError:
            os.waitpid(child, 0)
        print(offers.read_text())


main(*sys.argv[1:])
