import type { ComponentChild } from "preact";
import type { ColumnProfile, Profile, Row } from "../api.ts";
import { gloss, number, percent, t } from "../words.ts";
import { Icon } from "./Icon.tsx";

export const isNumeric = (column: ColumnProfile) => ["integer", "decimal", "double"].includes(column.type);

const SIGNS = { kept: "", changed: "", dropped: "−", added: "+" };

/** Rows under the profile of each column. Every cell is put on the page as text. */
export function Grid(
  props: { profile: Profile; rows: Row[]; fresh?: string[]; onColumn: (column: ColumnProfile) => void },
) {
  const { profile } = props;
  return (
    <div class="grid" tabIndex={0} role="region" aria-label={t("Rows")}>
      <table>
        <thead>
          <tr>
            <th class="line" scope="col">{t("Line")}</th>
            {profile.columns.map((column) => (
              <th key={column.name} scope="col" class={props.fresh?.includes(column.name) ? "fresh" : ""}>
                <Heading
                  column={column}
                  profile={profile}
                  onClick={() =>
                    props.onColumn(column)}
                />
              </th>
            ))}
            <td class="rest" />
          </tr>
        </thead>
        <tbody>
          {props.rows.map((row, index) => (
            <tr key={index} class={row.state}>
              <th class="line" scope="row">
                <b>{SIGNS[row.state]}</b>
                {row.line || ""}
              </th>
              {profile.columns.map((column, at) => {
                const was = row.was?.[at];
                const looks = [
                  isNumeric(column) && "number",
                  was !== undefined && "changed",
                  props.fresh?.includes(column.name) && "fresh",
                ];
                return (
                  <td key={at} class={looks.filter(Boolean).join(" ")} title={row.cells[at] ?? undefined}>
                    {was !== undefined && <del>{shown(was)}</del>}
                    {shown(row.cells[at] ?? null)}
                  </td>
                );
              })}
              <td class="rest" />
            </tr>
          ))}
        </tbody>
      </table>
      {props.rows.length === 0 && <p class="empty">{t("No rows")}</p>}
    </div>
  );
}

/** Nulls, and spaces around a value, would otherwise not be seen. */
function shown(cell: string | null): ComponentChild {
  if (cell === null) return <i class="void">null</i>;
  const core = cell.trim();
  const lead = cell.length - cell.trimStart().length;
  const dots = (count: number) => count > 0 && <i class="void">{"·".repeat(count)}</i>;
  return core === cell ? cell : <>{dots(lead)}{core}{dots(cell.length - core.length - lead)}</>;
}

function Heading({ column, profile, onClick }: { column: ColumnProfile; profile: Profile; onClick: () => void }) {
  const missing = profile.rows === 0 ? 0 : column.missing / profile.rows;
  const fixes = profile.fixes.filter((fix) => fix.column === column.name).length;
  return (
    <button type="button" class="heading" onClick={onClick} aria-haspopup="dialog">
      <span class="title">
        <strong>{column.name}</strong>
        {fixes > 0 && (
          <span class="fixes" title={t("Likely fixes")}>
            <Icon name="wand" />
            {fixes}
          </span>
        )}
      </span>
      <span class="muted">{gloss(column.type) ?? column.type} · {t("{n} distinct", { n: column.distinct })}</span>
      <Histogram column={column} />
      <span class="share">
        <span style={{ width: missing > 0 ? `max(3px, ${missing * 100}%)` : 0 }} />
      </span>
      <span class={missing > 0 ? "warm" : "muted"}>{t("{share} missing", { share: percent(missing) })}</span>
    </button>
  );
}

/** The spread of numbers or dates; for text, its commonest values. */
export function barsOf(column: ColumnProfile): { label: string; count: number }[] {
  return column.histogram.length > 0
    ? column.histogram.map(({ from, to, count }) => ({ label: from === to ? from : `${from} – ${to}`, count }))
    : column.commonest.map(({ value, count }) => ({ label: value, count }));
}

function Histogram({ column }: { column: ColumnProfile }) {
  const bars = barsOf(column);
  const most = Math.max(1, ...bars.map((bar) => bar.count));
  const spread = column.histogram.length > 0;
  return (
    <span class={spread ? "histogram" : "histogram values"} aria-hidden="true">
      {bars.map((bar, index) => (
        <span
          key={index}
          title={`${bar.label}: ${number(bar.count)}`}
          style={{ height: `${!spread && most === 1 ? 20 : bar.count / most * 100}%` }}
        />
      ))}
    </span>
  );
}
