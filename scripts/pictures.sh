#!/usr/bin/env bash
# Retakes the editor's pictures in docs/images, on a display of its own and from a copy of the samples.
# Usage: scripts/pictures.sh [NAME...]    by default, all of them
# Needs Linux, Xvfb, xdotool and ImageMagick. CLUEFALL names a built editor; without it, a release is built.
# Clicks go by position in a 1280 x 720 window, so look at the pictures after a change of layout.
set -euo pipefail
cd "$(dirname "$0")/.."

all=(editor play pack debugger nonogram audit import studio mechanics calibration)
names=("${@:-${all[@]}}")
for name in "${names[@]}"; do
    [[ " ${all[*]} " == *" $name "* ]] || { echo "no picture is called $name; choose from: ${all[*]}" >&2; exit 2; }
done
for tool in Xvfb xdotool import; do
    command -v "$tool" >/dev/null || { echo "$tool is not installed" >&2; exit 2; }
done
[ -n "${CLUEFALL:-}" ] || cargo build --release --locked
binary=$(realpath "${CLUEFALL:-${CARGO_TARGET_DIR:-target}/release/cluefall}")
root=$PWD
work=$(mktemp -d)
server='' editor=''

end() {
    [ -z "$1" ] || { kill "$1" && wait "$1"; } 2>/dev/null || true
}
trap 'end "$editor"; end "$server"; rm -rf "$work"' EXIT

mkfifo "$work/display"
Xvfb -displayfd 3 -screen 0 1280x720x24 -nolisten tcp -noreset 3>"$work/display" 2>/dev/null &
server=$!
read -r display <"$work/display"
unset WAYLAND_DISPLAY CLUEFALL_STATE CLUEFALL_CACHE
export DISPLAY=:$display XDG_CACHE_HOME=$work/cache XDG_DATA_HOME=$work/data
export XDG_STATE_HOME=$work/scene/state XDG_CONFIG_HOME=$work/scene/config

# Waits until the editor has drawn and measured everything, which is when it stops using the CPU.
settle() {
    local before='' now
    for _ in {1..1000}; do
        now=$(cut -d' ' -f14,15 "/proc/$editor/stat")
        [ "$now" != "$before" ] || return 0
        before=$now
        sleep 0.3
    done
    echo "the editor never came to rest" >&2
    return 1
}

open() {
    "$binary" "$1" &
    editor=$!
    local window
    window=$(timeout 60 xdotool search --sync --onlyvisible --name Cluefall)
    xdotool windowmove "$window" 0 0 windowsize "$window" 1280 720 windowfocus "$window"
    sleep 1
    settle
}

point() { xdotool mousemove "$1" "$2" && settle; }
click() { point "$1" "$2" && xdotool click 1 && settle; }
drag() { point "$1" "$2" && xdotool mousedown 1 && settle && point "$3" "$4" && xdotool mouseup 1 && settle; }
press() { for key; do xdotool key "$key" && settle; done; }
write() { xdotool type "$1" && settle; }
choose_command() { press ctrl+shift+p && write "$1" && press Return; }
show_level() { press ctrl+f && write "$1" && click 100 134 && press ctrl+f ctrl+a BackSpace Escape; }

# Paints the random pieces of a sample, so that swapping c2 and d2 sets off two lines and a bomb.
paint_the_orchard() {
    sed 's/.*/        "&",/' >rows <<'ROWS'
#  i  r  y  g  y  r  i  #
p  r  g  b  @  b  g  r  p
g  y  b- r  g  r  b| y  g
r  p  b  y  p  y  b  p  r
x2 x1 g  p  r  p  g  x1 x2
y  r  b  k  k  k  b  r  y
p  g  y* k  k  k  y* g  p
r  b  p  g  y  g  p  b  r
#  y  r  v  v  v  r  y  #
ROWS
    sed -i '/^    board: \[/,/^    \],/{/^        /d}' levels/24-grand-orchard.ron
    sed -i '/^    board: \[/r rows' levels/24-grand-orchard.ron
}

stage_editor() {
    paint_the_orchard
    open levels/pack.ron
    show_level "Grand orchard"
    click 1084 287
    write 15
    press Return
}

stage_play() {
    open levels/link/pack.ron
    show_level "Ring road"
    press F2 h
}

stage_pack() {
    sed -i 's/limit: Moves([0-9]*)/limit: Moves(11)/' levels/10-overgrown.ron
    open levels/pack.ron
    show_level Overgrown
    choose_command "Show the curve"
}

stage_debugger() {
    paint_the_orchard
    open levels/24-grand-orchard.ron
    press F3
    drag 617 173 659 173
    press Home Right Right Right
    click 819 380
}

stage_nonogram() {
    # Two specks in the sky that could swap places.
    sed -i 's/"\.\.\.\.\.rrrrr/"g....rrrrr/; s/"\.\.\.rrrwww/".g.rrrwww/' levels/nonogram-06-toadstool.ron
    open levels/nonogram-06-toadstool.ron
}

stage_audit() {
    open "$root/assets/logs/hidden-rows.log"
}

stage_import() {
    cp -R "$root/assets/sample-game/levels" game
    open levels/pack.ron
    choose_command "Import a game"
    click 640 363
    write "$PWD/game"
    click 342 431
    click 1100 149
    click 1092 211
    click 1100 178
    click 1026 241
    click 800 631
    press ctrl+a
    write game-pack
}

stage_studio() {
    open levels/tide-pools/pack.ron
    click 100 314
    click 292 142
    click 671 590
}

# Takes the Rules file and the level from the manual's page.
stage_mechanics() {
    awk '/^```ron/ { file = count++ ? "attic.ron" : "haunted.ron"; next } /^```/ { file = "" } file { print >file }' \
        "$root/docs/mechanics.md"
    open attic.ron
    choose_command "New mechanic"
    click 65 273
}

# Makes up 200 players: each wins as `expert` does at a low skill, with odds of their own. One level is harder for them.
stage_calibration() {
    "$binary" sim levels/pack.ron --bot expert --skill 0.3 --csv | awk -F, '
        NR == 1 { print "player,level,attempts,wins"; next }
        {
            sub(".*/", "", $1)
            odds = ($6 + 0.01) / (1.01 - $6) * ($1 ~ /^10-/ ? 0.2 : 1)
            for (player = 1; player <= 200; player++) {
                own = odds * exp((player - 100) / 100)
                for (attempts = 1; rand() > own / (1 + own); attempts++);
                print player "," $1 "," attempts ",1"
            }
        }' >levels/players.csv
    "$binary" calibrate levels/players.csv --save >/dev/null
    open levels/pack.ron
    choose_command "Show the calibration"
}

for name in "${names[@]}"; do
    mkdir "$work/scene"
    cp -R "$root/levels" "$work/scene"
    cd "$work/scene"
    "stage_$name"
    point 900 18
    import -window root -strip "PNG24:$root/docs/images/$name.png"
    echo "docs/images/$name.png"
    end "$editor"
    editor=''
    cd "$root"
    rm -rf "$work/scene"
done
