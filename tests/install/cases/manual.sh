# shellcheck shell=bash
# The manual page and the completions say what `gpudeps --help` says.

completions=$CHECKOUT/packaging/completion

commands() { "$BUILD/gpudeps" --help | sed -n -E '/^subcommands:/I,$ s/^  ([a-z-]+) .*/\1/p' | sort; }
options_of() { "$BUILD/gpudeps" "$@" --help | sed -n -E 's/^ +(-h, *)?(--[a-z-]+).*/\2/p' | sort; }
libraries() { basename -s .cmake "$CHECKOUT"/cmake/modules/gpudeps/catalog/*.cmake | grep -vx -e defaults -e files | sort; }

# Takes a function that prints what a shell offers for the last word of a line.
completes_like_help() {
  local command
  contains "$(commands)" doctor
  equal "$("$1" 'gpudeps ' | sort)" "$(commands)"
  equal "$("$1" 'gpudeps --' | sort)" "$(options_of)"
  for command in $(commands); do
    equal "$("$1" "gpudeps $command --" | sort)" "$(options_of "$command")"
  done
  equal "$("$1" 'gpudeps flags ' | sort)" "$(libraries)"
}

ask_bash() {
  # shellcheck source=/dev/null
  . "$completions/gpudeps.bash"
  read -r -a COMP_WORDS <<< "$1"
  [[ $1 != *' ' ]] || COMP_WORDS+=('')
  COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
  _gpudeps
  printf '%s\n' "${COMPREPLY[@]}"
}
test_bash_completes_like_help() { completes_like_help ask_bash; }

ask_fish() {
  # shellcheck disable=SC2016 # These are fish's variables.
  HOME=$PWD PATH=$BUILD:$PATH fish --no-config -c 'source $argv[1]; complete -C $argv[2]' \
    "$completions/gpudeps.fish" "$1" | cut -f 1
}
test_fish_completes_like_help() {
  need fish
  completes_like_help ask_fish
}

ask_zsh() { zsh -f "$CHECKOUT/tests/install/complete.zsh" "$PWD/functions" "$1"; }
test_zsh_completes_like_help() {
  need zsh
  mkdir functions
  cp "$completions/gpudeps.zsh" functions/_gpudeps
  completes_like_help ask_zsh
}

manual() { sed 's/\\-/-/g' "$BUILD/packaging/gpudeps.1"; }
# Prints the options that head a paragraph of the section which starts with this line.
options_under() {
  manual |
    awk -v head="$1 " '/^\.S[HS] / { inside = index($0 " ", head) == 1 } inside && last == ".TP"; { last = $0 }' |
    grep -o -E -e '--[a-z-]+' || true
}

test_the_manual_page_is_like_help() {
  local command
  contains "$(manual)" "gpudeps $VERSION"
  contains "$(manual)" "one of $(libraries | xargs | sed 's/ /, /g')."
  equal "$(manual | awk '$1 == ".SS" { print $2 }' | sort)" "$(commands)"
  equal "$(options_under '.SH OPTIONS' | sort)" "$(options_of)"
  for command in $(commands); do
    equal "$(options_under ".SS $command" | sort)" "$(options_of "$command" | grep -v -x -e --help -e --json)"
  done
}

test_the_manual_page_is_well_formed() {
  need groff
  equal "$(groff -man -ww -z "$BUILD/packaging/gpudeps.1" 2>&1)" ""
}
