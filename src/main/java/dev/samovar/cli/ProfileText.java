package dev.samovar.cli;

import dev.samovar.problem.Words;
import dev.samovar.profile.ColumnProfile;
import dev.samovar.profile.Profile;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A profile for a terminal: an overview of the columns, their commonest values, and what is wrong. */
final class ProfileText {
    private static final String BARS = "▁▂▃▄▅▆▇█";
    private static final int LONGEST_VALUE = 20;

    private ProfileText() {}

    static String of(String path, Profile profile) {
        String heading = Words.printable(path) + ": " + Words.count(profile.rows(), "row") + ", "
                + Words.count(profile.columns().size(), "column") + ", "
                + Words.count(profile.duplicates(), "duplicate row") + "\n";
        return Stream.of(heading, overview(profile), commonest(profile), findings(profile))
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining("\n"));
    }

    /** The bars come last, since terminals disagree on their width. */
    private static String overview(Profile profile) {
        TextTable table =
                new TextTable(List.of("column", "type", "missing", "distinct", "least", "greatest", "histogram"));
        table.alignRight(2);
        table.alignRight(3);
        for (ColumnProfile column : profile.columns()) {
            table.add(List.of(
                    column.name(),
                    column.type().toString(),
                    Words.number(column.missing()),
                    (column.exact() ? "" : "~") + Words.number(column.distinct()),
                    shortened(column.least()),
                    shortened(column.greatest()),
                    bars(column.histogram())));
        }
        boolean exact = profile.columns().stream().allMatch(ColumnProfile::exact);
        return table.render("") + (exact ? "" : "~ is an estimate, good to about 1%.\n");
    }

    private static String bars(List<ColumnProfile.Bin> bins) {
        long most = bins.stream().mapToLong(ColumnProfile.Bin::count).max().orElse(0);
        StringBuilder bars = new StringBuilder();
        for (ColumnProfile.Bin bin : bins) {
            bars.append(bin.count() == 0 ? ' ' : BARS.charAt((int) ((bin.count() * BARS.length() - 1) / most)));
        }
        return bars.toString();
    }

    private static String commonest(Profile profile) {
        return section(
                "commonest values",
                profile.columns().stream()
                        .map(column -> List.of(
                                column.name(),
                                column.commonest().stream()
                                        .filter(count -> count.count() > 1)
                                        .map(count ->
                                                shortened(count.value()) + " (" + Words.number(count.count()) + ")")
                                        .collect(Collectors.joining(", "))))
                        .filter(row -> !row.get(1).isEmpty())
                        .toList());
    }

    private static String findings(Profile profile) {
        String found = section(
                "findings",
                profile.fixes().stream()
                        .map(fix -> List.of(Objects.requireNonNullElse(fix.column(), "*"), fix.finding()))
                        .toList());
        return found.isEmpty()
                ? "Nothing was found to clean.\n"
                : found + "\nFor a route that cleans this file, give it to  samovar init\n";
    }

    private static String section(String title, List<List<String>> rows) {
        TextTable table = new TextTable(List.of("column", title));
        rows.forEach(table::add);
        return rows.isEmpty() ? "" : table.render("");
    }

    private static String shortened(@Nullable String value) {
        if (value == null || value.codePointCount(0, value.length()) <= LONGEST_VALUE) {
            return Objects.requireNonNullElse(value, "");
        }
        return value.substring(0, value.offsetByCodePoints(0, LONGEST_VALUE - 1)) + "…";
    }
}
