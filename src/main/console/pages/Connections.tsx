import { useState } from "preact/hooks";
import { get, post, type Preview, type Project } from "../api.ts";
import { render } from "../editor/value.ts";
import { useLoad } from "../hooks.ts";
import { Icon } from "../parts/Icon.tsx";
import { Notice } from "../parts/Notice.tsx";
import { ProfiledGrid } from "../parts/ProfiledGrid.tsx";
import { duration, t } from "../words.ts";

interface Chosen {
  connection: string;
  table: string;
}

export function Connections({ project }: { project: Project }) {
  const names = useLoad((signal) => get<string[]>("connections", {}, signal), []);
  const [chosen, choose] = useState<Chosen>();
  return (
    <div class="split">
      <aside class="stack">
        <div>
          <h1>{t("Connections")}</h1>
          <p class="muted">{t("They are declared in samovar.yaml.")}</p>
        </div>
        <Notice text={names.error} />
        {names.data?.map((name) => <Connection key={name} name={name} chosen={chosen} choose={choose} />)}
      </aside>
      <section class="card pane">
        {chosen
          ? <TableRows key={JSON.stringify(chosen)} chosen={chosen} folder={project.folder} />
          : <p class="empty">{t("Test a connection, then choose a table to see its rows.")}</p>}
      </section>
    </div>
  );
}

function Connection({ name, chosen, choose }: { name: string; chosen?: Chosen; choose: (table: Chosen) => void }) {
  const [tests, setTests] = useState(0);
  const { data, error, loading } = useLoad(
    async (signal) =>
      tests > 0 &&
      await get<{ product: string; millis: number; tables: string[] }>("tables", { connection: name }, signal),
    [tests],
  );
  return (
    <section class="card padded stack" aria-label={name}>
      <div class="page-head">
        <div>
          <h2>
            <Icon name="database" />
            {name}
          </h2>
        </div>
        <button type="button" disabled={loading && tests > 0} onClick={() => setTests(tests + 1)}>{t("Test")}</button>
      </div>
      <Notice text={error} />
      {data && !error && (
        <>
          <p role="status">
            <span class="badge done">{t("Connected")}</span>{" "}
            <span class="muted">{data.product} · {duration(data.millis)}</span>
          </p>
          {data.tables.length === 0 && <p class="muted">{t("No tables")}</p>}
          <div class="tables">
            {data.tables.map((table) => (
              <button
                type="button"
                class="quiet"
                key={table}
                aria-pressed={chosen?.connection === name && chosen.table === table}
                onClick={() => choose({ connection: name, table })}
              >
                {table}
              </button>
            ))}
          </div>
        </>
      )}
    </section>
  );
}

function TableRows({ chosen, folder }: { chosen: Chosen; folder: string }) {
  const source = `from: {table: ${render(chosen.table.replaceAll("${", () => "$${"))}, db: ${
    render(chosen.connection)
  }}`;
  const { data, error } = useLoad(
    (signal) => post<Preview>("preview", { path: `${folder}/table.yaml`, text: source }, signal),
    [],
  );
  return (
    <>
      <header class="bar">
        <h2>{chosen.table}</h2>
        {data?.after && (
          <span class="muted">{t(data.sample ? "The first {n} row(s)" : "{n} row(s)", { n: data.after.count })}</span>
        )}
        <code class="muted push">{source}</code>
      </header>
      <Notice text={error ?? data?.problems[0]?.message} banner />
      {data?.after && <ProfiledGrid profile={data.after.profile} rows={data.after.rows} />}
    </>
  );
}
