#include "project/ObjectReuse.h"

#include "support/Files.h"
#include "support/ScratchFolder.h"

namespace fep {

/// The arguments are the folder for notes, and the compiler's command. For each
/// object, one note lists the files that the compiler read, and one has their
/// checksums. A name that needs quoting fails `cksum`, and so prevents reuse.
static constexpr const char *ReuseScript = R"sh(notes=$1
shift
# A test that compiles does so in earnest.
[ -n "${FEP_BUILDING-}" ] || exec "$@"
compiles= object= source= own_list= writes_list= has_system_folder= last=
for word; do
  case $last in
  -o) object=$word ;;
  -MF) own_list=$word ;;
  -MT | -MQ) ;;
  *) case $word in
    -c) compiles=1 ;;
    -MD | -MMD) writes_list=1 ;;
    -isystem*) has_system_folder=1 ;;
    -M[FPQT]) ;;
    @* | - | -[ES] | -M* | -o?* | -Wp,* | -include* | -fsyntax-only) exec "$@" ;;
    -* | *=*) ;;
    *.c) [ -z "$source" ] || exec "$@"; source=$word ;;
    esac ;;
  esac
  last=$word
done
[ -n "$compiles" ] && [ -n "$source" ] || exec "$@"
[ -n "$object" ] || { object=${source##*/} && object=${object%.c}.o; }
case $object in - | /dev/*) exec "$@" ;; esac
# The build's own list may leave out the headers of such a folder.
[ -z "$writes_list" ] || [ -z "$has_system_folder" ] || exec "$@"

note=$(printf '%s\n' "$PWD" "$object" | cksum)
note=$notes/${note% *}
if [ -n "$writes_list" ]; then list=${own_list:-${object%.*}.d}; else list=$note.d; fi
state() {
  printf '%s\n' "$PWD" "${CPATH-}" "${C_INCLUDE_PATH-}" "$@"
  set -f
  cksum "$object" "$list" "$source" $(sed 's/^[^:]*:\( \|$\)//; s/\\$//' "$list")
} 2>/dev/null

if [ -f "$note" ] && now=$(state "$@") && [ "$now" = "$(cat "$note")" ]; then
  exec touch "$object"
fi
if [ -n "$writes_list" ]; then "$@"; else "$@" -MD -MF "$list"; fi || exit
state "$@" >"$note" || rm -f "$note"
)sh";

llvm::Expected<std::vector<std::string>>
reusingObjects(const Workspace &In, std::vector<std::string> Compiler,
               bool StartsAnew) {
  const std::string Notes = In.root() + "/objects";
  const std::string Script = Notes + "/reuse.sh";
  if (StartsAnew)
    removeTree(Notes);
  if (llvm::Error Problem = writeFile(Script, ReuseScript))
    return Problem;
  Compiler.insert(Compiler.begin(), {"/bin/sh", Script, Notes});
  return Compiler;
}

} // namespace fep
