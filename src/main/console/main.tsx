import { type ComponentChild, render } from "preact";
import { useEffect, useState } from "preact/hooks";
import { get, type Project, upload } from "./api.ts";
import { Editor } from "./editor/Editor.tsx";
import { link, useAction, useLoad, useWindowEvent } from "./hooks.ts";
import { Connections } from "./pages/Connections.tsx";
import { History } from "./pages/History.tsx";
import { Overview } from "./pages/Overview.tsx";
import { RunPage } from "./pages/RunPage.tsx";
import { Start } from "./pages/Start.tsx";
import { Icon, IconButton } from "./parts/Icon.tsx";
import { Notice } from "./parts/Notice.tsx";
import { currentLanguage, locale, type Phrase, setLanguage, setTimeZone, t } from "./words.ts";
import "./styles/base.css";
import "./styles/pages.css";
import "./styles/grid.css";
import "./styles/editor.css";

const TABS: { page: string; title: Phrase; also?: string[] }[] = [
  { page: "", title: "Overview", also: ["route", "start"] },
  { page: "history", title: "History", also: ["run"] },
  { page: "connections", title: "Connections" },
];

/** The routes and their runs, asked for again and again while the page is in view. */
function useProject() {
  const [round, setRound] = useState(0);
  const project = useLoad((signal) => get<Project>("routes", {}, signal), [round]);
  const refresh = () => setRound((count) => count + 1);
  const busy = project.data?.routes.some((route) => route.running);
  useEffect(() => {
    if (project.loading) return undefined;
    const timer = setInterval(() => document.hidden || refresh(), busy ? 300 : 1500);
    return () => clearInterval(timer);
  }, [project.loading, round]);
  if (project.data) setTimeZone(project.data.timezone);
  return { ...project, refresh };
}

function useTheme(): [boolean, () => void] {
  const preferred = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const [theme, setTheme] = useState(localStorage.getItem("theme") ?? preferred);
  document.documentElement.dataset.theme = theme;
  const other = theme === "dark" ? "light" : "dark";
  return [theme === "dark", () => {
    localStorage.setItem("theme", other);
    setTheme(other);
  }];
}

/** Whether a file is being dragged over the page. */
function useDrops(take: (file: File) => void): boolean {
  const [over, setOver] = useState(false);
  useWindowEvent("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    setOver(true);
  });
  useWindowEvent("dragleave", (event) => event.relatedTarget ?? setOver(false));
  useWindowEvent("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    setOver(false);
    if (!file) return;
    event.preventDefault();
    take(file);
  });
  return over;
}

function App() {
  const [hash, setHash] = useState(location.hash);
  const [language, showLanguage] = useState(currentLanguage());
  const [dark, toggleTheme] = useTheme();
  const { data: project, error, refresh } = useProject();
  const uploading = useAction();
  const take = (file: File) =>
    uploading.attempt(async () => location.hash = link("start", { file: (await upload(file)).path }));
  const dragging = useDrops(take);
  useWindowEvent("hashchange", () => setHash(location.hash));
  document.documentElement.lang = locale();
  document.title = project ? `${project.project} · Samovar` : "Samovar";

  const [page = "", search] = hash.slice(2).split("?");
  const query = (name: string) => new URLSearchParams(search).get(name) ?? "";

  function content(project: Project): ComponentChild {
    switch (page) {
      case "route":
        return <Editor path={query("path")} project={project} refresh={refresh} />;
      case "start":
        return <Start file={query("file")} />;
      case "history":
        return <History route={query("route")} project={project} />;
      case "run":
        return <RunPage id={query("id")} project={project} />;
      case "connections":
        return <Connections project={project} />;
      default:
        return <Overview project={project} refresh={refresh} take={take} />;
    }
  }

  function switchLanguage() {
    setLanguage(language === "zh" ? "en" : "zh");
    showLanguage(currentLanguage());
  }

  return (
    <>
      <header class="top">
        <a class="brand" href={link("")}>
          <Icon name="samovar" />Samovar
        </a>
        <nav>
          {TABS.map((tab) => (
            <a
              key={tab.page}
              href={link(tab.page)}
              aria-current={tab.page === page || tab.also?.includes(page) ? "page" : undefined}
            >
              {t(tab.title)}
            </a>
          ))}
        </nav>
        <span class="muted project">
          <Icon name="folder" />
          {project?.project}
        </span>
        <button type="button" class="quiet" onClick={switchLanguage}>{language === "zh" ? "English" : "中文"}</button>
        <IconButton icon={dark ? "sun" : "moon"} label={t(dark ? "Light theme" : "Dark theme")} onClick={toggleTheme} />
      </header>
      <Notice text={error ?? uploading.error} banner />
      <main key={hash}>{project && content(project)}</main>
      {(dragging || uploading.busy) && (
        <div class="drop-veil" role="status">
          <Icon name="upload" />
          {t(uploading.busy ? "Uploading…" : "Drop the file to see what is in it")}
        </div>
      )}
    </>
  );
}

render(<App />, document.body);
