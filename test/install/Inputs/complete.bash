# Prints what bash offers for the last word. Usage: complete.bash SHARE LINE
. /usr/share/bash-completion/bash_completion
COMP_LINE=$2
COMP_POINT=${#2}
read -ra COMP_WORDS <<<"${2/=/ = }"
COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
tool=${COMP_WORDS[0]}

. "$1/bash-completion/completions/$tool"
# It works only under readline.
compopt() { :; }
"_${tool//-/_}" "$tool"
echo "${COMPREPLY[*]}"
