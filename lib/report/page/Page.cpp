#include "report/page/Page.h"

#include "report/page/Assets.h"
#include "report/page/Details.h"
#include "report/page/Studies.h"
#include "report/page/Summary.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Base64.h"
#include "llvm/Support/Compression.h"
#include "llvm/Support/SHA256.h"
#include <fmt/core.h>

namespace fep {

using namespace page;
namespace zlib = llvm::compression::zlib;

static std::string allowance(llvm::StringRef Text) {
  return fmt::format("'sha256-{}'", llvm::encodeBase64(llvm::SHA256::hash(
                                        llvm::arrayRefFromStringRef(Text))));
}

static std::string securityPolicy() {
  return fmt::format(
      "default-src 'none'; script-src {} {}; style-src {}; img-src data:; "
      "base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'",
      allowance(Libraries), allowance(Script), allowance(Style));
}

static void writeBlock(llvm::raw_ostream &OS, llvm::StringRef Id,
                       llvm::StringRef Json) {
  llvm::SmallVector<uint8_t, 0> Packed;
  zlib::compress(llvm::arrayRefFromStringRef(Json), Packed,
                 zlib::BestSpeedCompression);
  OS << R"(<script type="application/octet-stream" id=")" << Id << R"(">)"
     << llvm::encodeBase64(Packed) << "</script>\n";
}

static void writeStart(llvm::raw_ostream &OS) {
  OS << fmt::format(R"(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>fep report</title>
<link rel="icon" href="data:,">
)",
                    securityPolicy())
     << "<style>" << Style << "</style>\n"
     << Body;
}

static void writeEnd(llvm::raw_ostream &OS, llvm::ArrayRef<Paper> Studies) {
  if (!Studies.empty())
    writeBlock(OS, "study-list", studiesJson(Studies));
  OS << "<script data-manual>" << Libraries << "</script>\n"
     << R"(<script type="module">)" << Script << "</script>\n</html>\n";
}

void writeStudyHtml(llvm::raw_ostream &OS, const Paper &Study) {
  writeStart(OS);
  writeEnd(OS, Study);
}

llvm::Error writeHtml(llvm::raw_ostream &OS, const ReportData &From,
                      llvm::ArrayRef<Paper> Studies) {
  llvm::Expected<Witnesses> Seen = findWitnesses(From);
  if (!Seen)
    return Seen.takeError();
  const Layout Parts(From.Subject);
  const TablesByStatement Decisions = truthTablesByStatement(From.Subject);

  writeStart(OS);
  writeBlock(OS, "summary", summaryJson(From, Parts, *Seen));
  for (size_t Block = 0; Block < Parts.Blocks.size(); ++Block)
    writeBlock(OS, fmt::format("details-{}", Block),
               detailsJson(Parts.Blocks[Block], From, Parts, *Seen, Decisions));
  writeEnd(OS, Studies);
  return llvm::Error::success();
}

} // namespace fep
