package dev.samovar.spec;

import dev.samovar.problem.Mistake;
import dev.samovar.problem.Place;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A small route language that uses every feature of the package. */
final class Samples {
    static final Catalog<Step> STEPS = new Catalog<>(
            Step.class,
            "step",
            Catalog.Shape.NESTED,
            List.of(Dedup.class, SetStep.class, Limit.class, Cast.class, DropMissing.class, Union.class));
    static final Catalog<Source> SOURCES =
            new Catalog<>(Source.class, "source", Catalog.Shape.FLAT, List.of(TableSource.class, CsvSource.class));
    static final List<Catalog<?>> CATALOGS = List.of(STEPS, SOURCES);
    static final Variables VARIABLES = new Variables(
            Map.of("city", "Oslo"),
            Map.of("TOKEN", "hunter2", "NESTED", "${city}")::get,
            ZonedDateTime.of(2024, 3, 5, 6, 7, 8, 0, ZoneOffset.UTC));

    private Samples() {}

    static <T> T bind(String yaml, Class<T> type) {
        return new Binder(CATALOGS, VARIABLES).bind(Yaml.parse(yaml, "r.yaml"), type);
    }

    interface Step {}

    interface Source {}

    enum Keep {
        FIRST,
        VERY_LAST
    }

    record ColumnName(String name) {
        public static ColumnName of(String text, Place place) {
            if (text.isBlank()) {
                throw new Mistake(place, "a column needs a name.", "");
            }
            return new ColumnName(text);
        }
    }

    @Verbatim
    @Doc("An expression.")
    record Expression(String text) {
        public static Expression of(String text, Place place) {
            return new Expression(text);
        }
    }

    record Typing(
            @Doc("The type.") String type,
            @Doc("Its pattern.") @Nullable String format) {
        public static final String DESCRIPTION = "a type";

        public static Typing read(Node node, Binder binder) {
            return node instanceof Node.Mapping
                    ? binder.bindRecord(node, Typing.class)
                    : new Typing(binder.bind(node, String.class), null);
        }
    }

    @Kind(summary = "Drops repeated rows.", details = "Rows are compared exactly.", example = "dedup: [name]")
    record Dedup(
            @Doc("The key.") @Shorthand @NotEmpty List<ColumnName> by,
            @Doc("Which row stays.") @Default("first") Keep keep,
            @Doc("Takes a | b.") @Named("else") @Nullable String otherwise,
            Place place)
            implements Step {}

    record SetStep(@Whole Map<ColumnName, Expression> columns) implements Step {}

    record Limit(@Shorthand @AtLeast(1) long rows) implements Step {
        Limit {
            if (rows == 13) {
                throw new Mistake(Place.NOWHERE, "13 is unlucky.", "");
            }
        }
    }

    record Cast(@Doc("The new types.") @Whole Map<ColumnName, Typing> columns) implements Step {}

    record DropMissing(@Default("[]") List<ColumnName> columns) implements Step {}

    record Union(@Whole List<Source> sources) implements Step {}

    record Origin(@Nullable String file) {}

    record FileOptions(@Default("0") int skipLast, @Nullable Origin origin) {}

    record CsvSource(
            String csv,
            @Default(",") String delimiter,
            @Nullable String table,
            @Inline FileOptions file) implements Source {}

    record TableSource(String table, @Secret @Nullable Integer pin) implements Source {}

    record NamedStep(@Inline Step step, @Nullable String name) {}

    record Route(Source from, @Default("[]") List<NamedStep> steps) {}
}
