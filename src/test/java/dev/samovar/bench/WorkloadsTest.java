package dev.samovar.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.database.TableTarget;
import dev.samovar.engine.Kinds;
import dev.samovar.expression.Family;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

class WorkloadsTest {
    private static final int ROWS = 80;

    @Test
    void everythingHasAWorkloadOrAReasonToHaveNone() {
        List<String> all = new ArrayList<>();
        Kinds.ALL.forEach(catalog -> catalog.names().forEach(name -> all.add(catalog.noun() + "/" + name)));
        Stream.of(Family.values())
                .forEach(family -> all.add("function/" + family.name().toLowerCase(Locale.ROOT)));
        Stream.of(TableTarget.Mode.values())
                .forEach(mode -> all.add("table/" + mode.name().toLowerCase(Locale.ROOT)));

        all.removeIf(
                name -> Workloads.all().stream().anyMatch(workload -> (workload.name() + "/").startsWith(name + "/")));

        assertThat(all)
                .as("what lacks a workload in Workloads.java")
                .containsExactlyInAnyOrderElementsOf(Workloads.UNTIMED.keySet());
    }

    @TestFactory
    Stream<DynamicTest> eachWorkloadRuns(@TempDir Path folder) throws IOException {
        Site site = Site.in(folder, ROWS);
        return Workloads.all().stream()
                .filter(Workload::isRoute)
                .map(workload -> DynamicTest.dynamicTest(workload.name(), () -> {
                    workload.prepare(site);
                    new ApiDriver(site).time(workload);
                    assertThat(site.path("out")).isNotEmptyDirectory();
                }));
    }
}
