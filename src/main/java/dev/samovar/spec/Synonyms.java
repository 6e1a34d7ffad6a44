package dev.samovar.spec;

import dev.samovar.problem.Words;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** What other tools call our steps and options. These words are never accepted, only answered with ours. */
public final class Synonyms {
    private static final Map<String, List<String>> OF_OURS = Map.ofEntries(
            Map.entry("encoding", List.of("charset", "codepage", "编码")),
            Map.entry("delimiter", List.of("separator", "sep", "分隔符")),
            Map.entry("separator", List.of("delimiter", "sep", "分隔符")),
            Map.entry("quote", List.of("enclosure", "quotechar")),
            Map.entry("skip", List.of("skiprows", "skip-rows")),
            Map.entry("skip-last", List.of("footer", "skipfooter")),
            Map.entry("nulls", List.of("na", "na_values", "nullif")),
            Map.entry("sheet", List.of("sheet_name", "sheetname", "worksheet", "工作表")),
            Map.entry("db", List.of("connection", "database")),
            Map.entry("match", List.of("on", "key", "keys")),
            Map.entry("by", List.of("key", "keys", "columns")),
            Map.entry("from", List.of("input", "source", "输入")),
            Map.entry("to", List.of("output", "target", "输出")),
            Map.entry("trigger", List.of("schedule", "cron")),
            Map.entry("excel", List.of("xlsx", "xls")),
            Map.entry("csv", List.of("text", "txt", "tsv")),
            Map.entry("dedup", List.of("unique", "distinct", "deduplicate", "去重")),
            Map.entry("filter", List.of("where", "过滤", "筛选")),
            Map.entry("sort", List.of("order", "order-by", "排序")),
            Map.entry("group", List.of("group-by", "groupby", "aggregate", "分组", "汇总")),
            Map.entry("set", List.of("calculator", "formula", "compute", "计算")),
            Map.entry("map", List.of("replace", "value-mapper", "值映射")),
            Map.entry("fill", List.of("fillna", "if-null", "填充")),
            Map.entry("lookup", List.of("vlookup", "查询")),
            Map.entry("join", List.of("merge", "merge-join", "关联")),
            Map.entry("union", List.of("append", "concat")));

    private Synonyms() {}

    /** Suggests the known name that means the same, or else one that is spelt nearly the same; empty if there is none. */
    public static String didYouMean(String written, Collection<String> known) {
        String word = written.toLowerCase(Locale.ROOT);
        for (String name : known) {
            if (OF_OURS.getOrDefault(name, List.of()).contains(word)) {
                return "Did you mean " + Words.quote(name) + "?";
            }
        }
        return Words.didYouMean(written, known);
    }
}
