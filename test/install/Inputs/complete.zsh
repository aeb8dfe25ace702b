# Prints the last word after a tab in zsh. Usage: complete.zsh SHARE LINE
zmodload zsh/zpty
zpty shell zsh -fi
zpty -w shell "fpath=(${(q)1}/zsh/site-functions \$fpath); autoload compinit; compinit -uD"
zpty -w shell 'show() { print "\n<<${${(z)BUFFER}[-1]}"">>"; exit }; zle -N show; bindkey "^B" show'
zpty -w shell 'print RE""ADY'
zpty -r shell text '*READY*'
zpty -wn shell "$2"$'\t\C-B'
zpty -r shell text '*<<*>>*'
zpty -d shell
print -r -- "${${text##*<<}%%>>*}"
