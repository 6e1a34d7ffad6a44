package dev.samovar.camel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.samovar.problem.Mistake;
import dev.samovar.testing.TestDatabase;
import dev.samovar.testing.TestProject;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.camel.Exchange;
import org.apache.camel.builder.Builder;
import org.apache.camel.builder.LambdaRouteBuilder;
import org.apache.camel.builder.NotifyBuilder;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.impl.DefaultCamelContext;
import org.apache.camel.support.MessageHelper;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The Java API, in a context that is not Samovar's own. */
class SamovarTest {
    @TempDir
    Path folder;

    private final DefaultCamelContext camel = new DefaultCamelContext();
    private TestProject project;
    private Samovar samovar;

    @BeforeEach
    void open() {
        project = new TestProject(folder);
        samovar = Samovar.in(camel, folder);
    }

    @AfterEach
    void stop() {
        camel.stop();
    }

    private void start(LambdaRouteBuilder routes) throws Exception {
        RouteBuilder.addRoutes(camel, routes);
        camel.start();
    }

    private Exchange send(Object body) {
        return camel.createFluentProducerTemplate()
                .to("direct:in")
                .withBody(body)
                .withHeader("least", 2)
                .send();
    }

    private String ask(Object body) {
        Exchange answer = send(body);
        assertThat(answer.getException()).isNull();
        return answer.getMessage().getBody(String.class);
    }

    private List<String> rows(String query) {
        return TestDatabase.local(project).rows(query);
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "tsv", "csv.gz", "excel", "xlsx", "json", "jsonl", "xml", "parquet"})
    void everyFormatGoesThereAndBack(String format) throws Exception {
        start(routes -> routes.from("direct:in")
                .unmarshal(samovar.format("csv"))
                .marshal(samovar.format(format))
                .unmarshal(samovar.format(format))
                .marshal(samovar.format("csv", "{delimiter: ';'}")));
        assertThat(ask("code,名\n007,张伟\n")).isEqualTo("code;名\n007;张伟\n");
    }

    @Test
    void aTargetCommitsOnlyIfTheExchangeCompletes() throws Exception {
        start(routes -> {
            routes.onException(IllegalStateException.class).handled(true);
            routes.from("direct:in")
                    .process(samovar.to("{table: t}"))
                    .threads(1)
                    .doTry()
                    .throwException(new ArithmeticException("caught, so no failure"))
                    .doCatch(ArithmeticException.class)
                    .end()
                    .process(exchange -> {
                        long written = exchange.getMessage().getBody(Long.class);
                        if (written > 1) {
                            throw written == 2 ? new IllegalStateException() : new IllegalArgumentException();
                        }
                    });
        });
        Map<String, Object> row = Map.of("n", new BigDecimal("1E+2"));
        assertThat(ask(List.of(row))).isEqualTo("1");
        assertThat(send(List.of(row, row)).getException()).isNull();
        assertThat(send(List.of(row, row, row)).getException()).isNotNull();
        assertThat(rows("select n from t")).containsExactly("100");
    }

    @Test
    void theMessageHistoryNamesTheSteps() throws Exception {
        camel.setMessageHistory(true);
        start(routes ->
                routes.from("direct:in").process(samovar.step("dedup: all")).process(samovar.to("{csv: out.csv}")));
        assertThat(MessageHelper.dumpMessageHistoryStacktrace(send(List.of(Map.of("n", 1))), null, false))
                .contains("ref:dedup", "ref:csv")
                .doesNotContain("Processor@");
    }

    @Test
    void aFileStaysIfTheCommitFails() throws Exception {
        project.write("in/a.csv", "n\n1\n");
        NotifyBuilder done = new NotifyBuilder(camel).whenDone(1).create();
        start(routes -> routes.from("file:" + project.path("in") + "?initialDelay=0&move=done&moveFailed=failed")
                .unmarshal(samovar.format("csv"))
                .process(samovar.to("{csv: 'out/${file.stem}.csv'}"))
                .process(exchange -> project.write("out/a.csv/in the way", "")));
        assertThat(done.matches(20, TimeUnit.SECONDS)).isTrue();
        camel.stop();
        assertThat(project.path("in/failed/a.csv")).exists();
    }

    @Test
    void rowsCanBeSplitAndBadOnesSetAside() throws Exception {
        TestDatabase.local(project)
                .execute("create table t (id integer, n text)", "insert into t values (1, '5'), (2, 'x')");
        List<Object> seen = new ArrayList<>();
        start(routes -> routes.from("direct:in")
                .routeId("poll")
                .process(samovar.onError("{reject: rejects.csv}"))
                .process(samovar.from("{table: t, incremental: id}"))
                .process(samovar.step("cast: {n: integer}"))
                .split(Builder.body())
                .streaming()
                .process(exchange -> seen.add(exchange.getMessage().getBody())));
        assertThat(send("").getException()).isNull();
        assertThat(send("").getException()).isNull();
        assertThat(seen).containsExactly(Map.of("id", 1L, "n", 5L));
        assertThat(project.read("rejects.csv")).containsOnlyOnce("\"2,x\"");
        assertThat(project.samovar("state", "camel/poll").out()).contains("watermark 2 in id");
    }

    @Test
    void exchangesThatRememberTakeTurns() throws Exception {
        start(routes -> routes.from("direct:in")
                .unmarshal(samovar.format("csv"))
                .process(samovar.step("dedup: {by: [n], remember: true}"))
                .marshal(samovar.format("csv", "{header: false}")));
        List<CompletableFuture<String>> answers = new ArrayList<>();
        for (int i = 0; i < 6; i++) {
            answers.add(CompletableFuture.supplyAsync(() -> ask("n\n1\n"), job -> new Thread(job).start()));
        }
        assertThat(answers.stream().map(CompletableFuture::join)).containsOnlyOnce("1\n");
    }

    @Test
    void aRedeliveryDoesNotPassOnHalfOfTheRows() throws Exception {
        start(routes -> {
            routes.errorHandler(
                    routes.defaultErrorHandler().maximumRedeliveries(1).redeliveryDelay(0));
            routes.from("direct:in")
                    .unmarshal(samovar.format("csv", "{columns: {n: integer}}"))
                    .marshal(samovar.format("csv"));
        });
        assertThat(send("n\n1\nx\n").getException()).hasMessageContaining("message.csv:3", "\"x\"");
    }

    @Test
    void aRouteFileRunsOnTheBody() throws Exception {
        project.write(
                "routes/r.yaml",
                "params: {least: 0}\nfrom: {csv: message}\nsteps: [filter: n >= :least]\nto: [{table: t}, {csv: message}]");
        start(routes ->
                routes.from("direct:in").process(samovar.route("routes/r.yaml")).convertBodyTo(String.class));
        assertThat(ask("n\n1\n2\n")).isEqualTo("n\n2\n");
        assertThat(rows("select n from t")).containsExactly("2");
    }

    @Test
    void keysOutliveTheContextOnceTheyAreConfirmed() throws Exception {
        start(routes -> routes.from("direct:in")
                .idempotentConsumer(Builder.body(), samovar.keys("orders"))
                .validate(Builder.body().isNotEqualTo("bad"))
                .setBody(Builder.constant("handled")));
        assertThat(List.of(ask("a"), ask("a"))).containsExactly("handled", "a");
        assertThat(send("bad").getException()).isNotNull();
        camel.stop();
        try (DefaultCamelContext later = new DefaultCamelContext()) {
            var keys = Samovar.in(later, folder).keys("orders", Duration.ofDays(1));
            later.start();
            assertThat(List.of(keys.contains("a"), keys.contains("bad"))).containsExactly(true, false);
        }
    }

    @Test
    void mistakesAreNamed() throws Exception {
        assertThatThrownBy(() -> samovar.step("dedupe: all"))
                .isInstanceOf(Mistake.class)
                .hasMessageContaining("Did you mean \"dedup\"");
        start(routes -> routes.from("direct:in")
                .process(samovar.step("dedup: {by: [n], remember: true}"))
                .process(samovar.step("limit: 1")));
        assertThat(send("text").getException()).hasMessageContaining("neither rows nor a list of maps");
        assertThat(send(List.of(Map.of("m", 1))).getException()).hasMessageContaining("no column \"n\"");
        assertThat(send(List.of(Map.of("n", 1))).getException()).hasMessageContaining("would be lost");
    }

    @Test
    void theManualShowsTheCodeThatIsTested() throws Exception {
        Path examples = Path.of("src/test/java/dev/samovar/camel/example");
        String code = Files.readString(examples.resolve("PeopleRoutes.java"))
                + Files.readString(examples.resolve("PeopleRoutesTest.java"));
        Matcher blocks = Pattern.compile("(?s)```java\n(.*?)```").matcher(Files.readString(Path.of("docs/java.md")));
        assertThat(blocks.results().map(block -> block.group(1))).hasSize(2).allMatch(code::contains);
    }
}
