package dev.samovar.spec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.samovar.problem.Place;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VariablesTest {
    private static final Place PLACE = new Place("r.yaml", 3);

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a/${city}${city}.csv  | a/OsloOslo.csv
            ${now:yyyyMMdd-HH:mm} | 20240305-06:07
            ${env:NESTED}         | ${city}
            $${city} $5 ${city}   | ${city} $5 Oslo
            ${value}.csv          | ${value}.csv
            """)
    void expandsOnce(String text, String expanded) {
        assertThat(Samples.VARIABLES.expand(text, PLACE)).isEqualTo(expanded);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ${ctiy}      | Did you mean "city"?
            ${env:NONE}  | the environment variable "NONE" is not set.
            ${file.stem} | It needs  trigger: watch  or a single input file.
            ${now:bb}    | "bb" is not a pattern
            ${now}       | Give it a pattern
            ${city       | is not closed
            """)
    void refusesWhatStandsForNothing(String text, String message) {
        assertThatThrownBy(() -> Samples.VARIABLES.expand(text, PLACE))
                .hasMessageStartingWith("r.yaml:3: ")
                .hasMessageContaining(message);
    }

    @Test
    void moreCanBeAdded() {
        Variables variables = Samples.VARIABLES.with(Map.of("file.stem", "may"));
        assertThat(variables.expand("${city}/${file.stem}", PLACE)).isEqualTo("Oslo/may");
    }
}
