package dev.samovar.step.sorting;

import dev.samovar.data.ColumnName;
import dev.samovar.data.Schema;
import dev.samovar.problem.Place;
import java.time.ZoneId;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A column to sort by as a route writes it, such as {@code salary desc}. */
public record SortKey(ColumnName written) {
    public static final String DESCRIPTION =
            "column (then `nocase`, `asc` or `desc`, and `nulls first` or `nulls last`)";

    private static final Pattern PARTS = Pattern.compile(
            "(?is)(?:\"(?<quoted>.+)\"|(?<name>.+?))(?<nocase>\\s+nocase)?(?:\\s+(?<way>asc|desc))?(?:\\s+nulls\\s+(?<nulls>first|last))?");

    public static SortKey of(String text, Place place) {
        return new SortKey(ColumnName.of(text, place));
    }

    /** A column that is itself called {@code item desc} is taken as that. */
    KeyColumn bind(Schema schema, Collation collation, ZoneId zone) {
        Matcher parts = PARTS.matcher(written.name().strip());
        int position = schema.find(written.name());
        KeyBytes.Direction direction = KeyBytes.Direction.ASCENDING;
        boolean anyCase = false;
        if (position < 0 && parts.matches()) {
            String name = parts.group(parts.group("quoted") == null ? "name" : "quoted");
            position = schema.positionOf(new ColumnName(name, written.place()));
            anyCase = parts.group("nocase") != null;
            direction = new KeyBytes.Direction(
                    "desc".equalsIgnoreCase(parts.group("way")), "first".equalsIgnoreCase(parts.group("nulls")));
        }
        return new KeyColumn(position, schema.field(position), direction, collation, anyCase, zone);
    }
}
