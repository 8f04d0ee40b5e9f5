# Shared by the tests that drive an example with real input, and read its state from the window's title.
set -euo pipefail

start() {
    "$1" &
    example=$!
    window=$(timeout 30 xdotool search --sync --onlyvisible --name '^eyepoint .*\|')
    xdotool windowactivate --sync "$window"
}
trap 'kill $example 2>/dev/null || true' EXIT
start "$1"

# The number after a word in the title.
value() { xdotool getwindowname "$window" | grep -oE " $1 [^ ]+" | cut -d' ' -f3; }

# expect WHAT CONDITION waits for an awk condition on the title, in which v["word"] is the number after that word.
expect() {
    for _ in {1..400}; do
        xdotool getwindowname "$window" | awk '
            function about(a, b, tolerance) { return a >= b - tolerance && a <= b + tolerance }
            { for (i = 1; i < NF; ++i) v[$i] = $(i + 1) + 0; exit !('"$2"') }' && echo "ok: $1" && return
        sleep 0.05
    done
    echo "FAILED: $1: expected $2 in '$(xdotool getwindowname "$window")'"
    exit 1
}

expect_clean_exit() {
    xdotool key Escape
    wait $example
}
