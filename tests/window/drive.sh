# Shared by the tests that drive an example with real input, and read its state from the window's title.
# They wait for states and frames, not for times, so that they pass on a busy machine.
set -euo pipefail

start_example() {
    "$1" &
    example=$!
    window=$(timeout 60 xdotool search --sync --onlyvisible --name '^eyepoint .*\|')
    xdotool windowactivate --sync "$window"
}
trap 'kill $example 2>/dev/null || true' EXIT
start_example "$1"

# The number after a word in the title.
get_value() { xdotool getwindowname "$window" | grep -oE " $1 [^ ]+" | cut -d' ' -f3; }

# Tests an awk condition on the title, in which v["word"] is the number after that word.
test_title() {
    xdotool getwindowname "$window" | awk '
        function is_near(a, b, tolerance) { return a >= b - tolerance && a <= b + tolerance }
        { for (i = 1; i < NF; ++i) v[$i] = $(i + 1) + 0; exit !('"$1"') }'
}

# wait_until CONDITION [COMMAND...] repeats the command until the condition holds.
wait_until() {
    local deadline=$((SECONDS + 60))
    until test_title "$1"; do
        ((SECONDS < deadline)) || { echo "FAILED: expected $1 in '$(xdotool getwindowname "$window")'" && exit 1; }
        sleep 0.02
        "${@:2}"
    done
}

# expect DESCRIPTION CONDITION [COMMAND...]
expect() {
    echo "$1"
    wait_until "${@:2}"
}

# Runs xdotool, and waits for a whole frame that began after it. The example must draw continuously.
send_input() {
    xdotool "$@"
    wait_until 'v["frames"] >= '$(($(get_value frames) + 2))
}

# Gives a captured mouse its first motion, which is dropped.
prime_mouse() {
    send_input mousemove_relative 1 0
    send_input mousemove_relative -- -1 0
}

expect_clean_exit() {
    xdotool key Escape
    wait $example
}
