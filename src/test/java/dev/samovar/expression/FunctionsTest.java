package dev.samovar.expression;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class FunctionsTest {
    static Stream<Functions.Entry> functions() {
        return Arrays.stream(Family.values()).flatMap(family -> Functions.entries(family).stream());
    }

    @ParameterizedTest
    @MethodSource("functions")
    void exampleGivesItsResult(Functions.Entry function) {
        assertThat(new Trial().one(function.usage().example()))
                .as(function.name())
                .isEqualTo(function.usage().gives());
    }
}
