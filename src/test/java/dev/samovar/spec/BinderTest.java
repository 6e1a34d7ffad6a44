package dev.samovar.spec;

import static dev.samovar.spec.Samples.bind;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import dev.samovar.problem.Mistake;
import dev.samovar.problem.Place;
import dev.samovar.spec.Samples.Cast;
import dev.samovar.spec.Samples.ColumnName;
import dev.samovar.spec.Samples.CsvSource;
import dev.samovar.spec.Samples.Dedup;
import dev.samovar.spec.Samples.DropMissing;
import dev.samovar.spec.Samples.Expression;
import dev.samovar.spec.Samples.FileOptions;
import dev.samovar.spec.Samples.Keep;
import dev.samovar.spec.Samples.Limit;
import dev.samovar.spec.Samples.NamedStep;
import dev.samovar.spec.Samples.Route;
import dev.samovar.spec.Samples.SetStep;
import dev.samovar.spec.Samples.Source;
import dev.samovar.spec.Samples.Step;
import dev.samovar.spec.Samples.Typing;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class BinderTest {
    @Test
    void shorthandsAndDefaultsFillARecord() {
        assertThat(bind("dedup: a", Step.class))
                .isEqualTo(new Dedup(List.of(new ColumnName("a")), Keep.FIRST, null, new Place("r.yaml", 1)));
        assertThat(bind("\ndedup:\n  by: [a]\n  keep: Very-Last\n  else: rest", Step.class))
                .isEqualTo(new Dedup(List.of(new ColumnName("a")), Keep.VERY_LAST, "rest", new Place("r.yaml", 2)));
        assertThat(bind("drop-missing", Step.class)).isEqualTo(new DropMissing(List.of()));
    }

    @Test
    void theFirstKeyThatNamesAFlatKindDecides() {
        assertThat(bind("{skip-last: 2, csv: '${city}.csv', table: t}", Source.class))
                .isEqualTo(new CsvSource("Oslo.csv", ",", "t", new FileOptions(2, null)));
    }

    @Test
    void anInlineKindTakesTheKeysLeftOver() {
        assertThat(bind("{name: few, limit: 5}", NamedStep.class)).isEqualTo(new NamedStep(new Limit(5), "few"));
    }

    @Test
    void mapsKeepTheirOrderAndVerbatimTextItsDollars() {
        assertThat(bind("{z: '${city}', '${city}': 1}", SetStep.class).columns())
                .containsExactly(
                        entry(new ColumnName("z"), new Expression("${city}")),
                        entry(new ColumnName("Oslo"), new Expression("1")));
    }

    @Test
    void aClassMayReadItself() {
        assertThat(bind("{a: date, b: {type: time, format: HH}}", Cast.class)
                        .columns()
                        .values())
                .containsExactly(new Typing("date", null), new Typing("time", "HH"));
    }

    @Test
    void scalarsAreTypedByWhereTheyGo() {
        assertThat(bind("007", String.class)).isEqualTo("007");
        assertThat(bind("007", int.class)).isEqualTo(7);
        assertThat(bind("1.10", BigDecimal.class)).isEqualTo("1.10");
        assertThat(bind("1.5", Double.class)).isEqualTo(1.5);
        assertThat(bind("False", Boolean.class)).isFalse();
        assertThat(bind("500ms", Duration.class)).hasMillis(500);
        assertThat(bind("90d", Duration.class)).hasDays(90);
        assertThat(bind("gbk", Charset.class).name()).isEqualTo("GBK");
        assertThat(bind("Asia/Shanghai", ZoneId.class)).hasToString("Asia/Shanghai");
    }

    @Test
    void scalarsThatDoNotFitAreRefused() {
        assertRefused("5", Duration.class, "must be a duration such as 500ms");
        assertRefused("9999999999999999d", Duration.class, "must be a duration");
        assertRefused("3000000000", int.class, "The limit is 2,147,483,647.");
        assertRefused("NaN", double.class, "must be a number, not \"NaN\".");
        assertRefused("1e999999999", BigDecimal.class, "must be a number");
        assertRefused("Asia/Shangai", ZoneId.class, "Did you mean \"Asia/Shanghai\"?");
        assertRefused("utf 8", Charset.class, "must be an encoding");
    }

    record Nulls(
            @Default("{}") Map<String, @Nullable String> loose,
            @Default("{}") Map<String, String> strict,
            @Nullable Node raw) {}

    @Test
    void nullGoesOnlyWhereItIsDeclared() {
        Nulls nulls = bind("{loose: {a: null}, raw: null}", Nulls.class);
        assertThat(nulls.loose()).containsEntry("a", null);
        assertThat(nulls.raw().isNull()).isTrue();
        assertThat(bind("{}", Nulls.class).raw()).isNull();
        assertRefused("strict: {a: null}", Nulls.class, "\"a\" is missing: it must be text.");
    }

    @Test
    void everyMistakeIsListedInTheOrderOfTheFile() {
        String route = """
                steps:
                  - dedup: {by: [], keep: frist}
                  - dedupe: a
                  - limit: 0
                  - limit: 13
                  - dedup: {kep: first}
                  - set: [a]
                  - limit: 1
                    rows: 2
                from: {csv: a.csv, skip-last: x, origin: {fil: f}}
                """;
        assertThatThrownBy(() -> bind(route, Route.class)).hasMessage("""
                r.yaml:2: dedup: "by" must not be empty.
                r.yaml:2: dedup: "keep" must be first or very-last, not "frist".
                  Did you mean "first"?
                r.yaml:3: there is no step "dedupe". The steps are dedup, set, limit, cast, drop-missing, union.
                  Did you mean "dedup"?
                r.yaml:4: limit: "rows" must be at least 1, not "0".
                r.yaml:5: limit: 13 is unlucky.
                r.yaml:6: dedup: there is no option "kep". The options are by, keep, else.
                  Did you mean "keep"?
                r.yaml:6: dedup: the option "by" is missing.
                  Add it, as a column name, or a list of them. The key.
                r.yaml:7: set: the value must be a mapping from a column name to an expression, not a list.
                r.yaml:9: limit: "rows" cannot stand beside the step.
                  If it is an option of limit, indent it further.
                r.yaml:10: csv: "skip-last" must be a whole number, not "x".
                r.yaml:10: csv: there is no option "fil" in "origin". The options are file.
                  Did you mean "file"?""");
    }

    @Test
    void slipsThatAreStillYamlGetAdvice() {
        assertRefused("dedup：[a]", Step.class, "Replace the full-width \"：\"");
        assertRefused("limit:5", Step.class, "Put a space after the colon.");
        assertRefused("{limit: 5, dedup: a}", Step.class, "Start each step with a dash of its own.");
        assertRefused("a.csv", Source.class, "starts with the kind of source (table or csv)");
        assertRefused("{delimiter: x, cvs: a}", Source.class, "Did you mean \"csv\"?");
        assertRefused("{'${city}': 1, Oslo: 2}", SetStep.class, "\"Oslo\" repeats an earlier key.");
    }

    @Test
    void secretsAndTheEnvironmentAreNeverShown() {
        for (String option : List.of(
                "table: t, pin: hunter2",
                "table: t, pin: 'a${hunter2}'",
                "table: t, 'pin:hunter2': 1",
                "csv: a, skip-last: '${env:TOKEN}'")) {
            assertThatThrownBy(() -> bind("{" + option + "}", Source.class))
                    .isInstanceOf(Mistake.class)
                    .hasMessageNotContaining("hunter2");
        }
    }

    record Untouched() implements Step {
        static {
            if (Boolean.parseBoolean("true")) {
                throw new IllegalStateException("initialised");
            }
        }
    }

    @Test
    void findingAKindLeavesTheOthersAlone() {
        Catalog<Step> steps =
                new Catalog<>(Step.class, "step", Catalog.Shape.NESTED, List.of(Untouched.class, Limit.class));
        assertThat(new Binder(List.of(steps), Samples.VARIABLES).bind(Yaml.parse("limit: 1", "r.yaml"), Step.class))
                .isEqualTo(new Limit(1));
    }

    private static void assertRefused(String yaml, Class<?> type, String message) {
        assertThatThrownBy(() -> bind(yaml, type))
                .isInstanceOf(Mistake.class)
                .hasMessageStartingWith("r.yaml:1: ")
                .hasMessageContaining(message);
    }
}
