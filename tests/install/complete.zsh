# Prints what zsh offers for the last word of a line. It completes only on a terminal, so this types into one.
#
#   zsh -f complete.zsh FUNCTION_FOLDER LINE
zmodload zsh/zpty
export FUNCTIONS=$1 OFFERS=$PWD/offers
: > $OFFERS
cat > setup.zsh << 'END'
fpath=($FUNCTIONS $fpath)
autoload -U compinit && compinit -u -d $PWD/dump
compadd() {
  local -a found
  if (( ! ${@[(I)-[ADO]]} )); then
    builtin compadd -O found "$@"
    print -l -- $found >> $OFFERS
  fi
  builtin compadd "$@"
}
comppostfuncs=(exit)
END
zpty shell zsh -f -i
zpty -w shell 'source ./setup.zsh'
zpty -w -n shell "$2"$'\t'
zpty -r shell > /dev/null
grep . $OFFERS | sort -u
