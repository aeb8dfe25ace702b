# Prints what fish offers for the last word. Usage: complete.fish SHARE LINE
set fish_complete_path $argv[1]/fish/vendor_completions.d
complete --do-complete $argv[2] | cut -f1 | paste -sd ' '
