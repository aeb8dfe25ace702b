import { hasBlock, loadSummary } from "./data/blocks";
import { makeReport } from "./data/report";
import { byId, fill, h } from "./parts/dom";
import { currentRoute } from "./parts/route";
import { explained } from "./parts/terms";
import { focusView } from "./shell/focus";
import { startKeys } from "./shell/keys";
import { startRouter } from "./shell/router";
import { startSearch } from "./shell/search";
import { startTheme } from "./shell/theme";
import { startTips } from "./shell/tip";
import { studies } from "./views/studies";

const notices = byId("notices", HTMLDivElement);

function showFailure(reason: unknown) {
  const cause = reason instanceof Error ? reason.message : String(reason);
  notices.append(
    h(
      "p",
      {},
      `This report cannot be shown: ${cause}. The file may be damaged, or the browser too old.`,
    ),
  );
}

function showStudyAlone() {
  document.title = "fep study";
  for (const part of document.querySelectorAll("#tabs, .search, #keys")) part.remove();
  const view = studies();
  const show = () => void view.show(currentRoute().params);
  fill(byId("view", HTMLElement), view.element);
  addEventListener("hashchange", show);
  show();
  focusView();
}

async function start() {
  startTheme();
  startTips();
  if (!hasBlock("study-list")) {
    byId("studies-tab", HTMLAnchorElement).remove();
  } else if (!hasBlock("summary")) {
    showStudyAlone();
    return;
  }
  const report = makeReport(await loadSummary());
  document.title = report.title ? `${report.title} · fep` : "fep report";
  fill(byId("title", HTMLHeadingElement), report.title);
  fill(
    notices,
    report.notices.map((notice) => h("p", {}, explained(notice))),
  );
  startSearch(report);
  startKeys(startRouter(report));
}

addEventListener("unhandledrejection", ({ reason }) => showFailure(reason));
void start();
