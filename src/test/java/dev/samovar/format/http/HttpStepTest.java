package dev.samovar.format.http;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.samovar.testing.TestProject;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HttpStepTest {
    private final TestProject project;
    private final HttpServer server =
            HttpServer.create(new InetSocketAddress(InetAddress.getByName("127.0.0.1"), 0), 0);
    private final String url = "http://127.0.0.1:" + server.getAddress().getPort();
    private final AtomicInteger requests = new AtomicInteger();

    HttpStepTest(@TempDir Path folder) throws IOException {
        project = new TestProject(folder);
        server.createContext("/", exchange -> {
            requests.incrementAndGet();
            String echo = exchange.getRequestMethod() + " " + exchange.getRequestURI() + " "
                    + exchange.getRequestHeaders().getOrDefault("Authorization", List.of())
                    + new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.UTF_8);
            byte[] body = echo.getBytes(Charset.forName("GBK"));
            exchange.getResponseHeaders().add("Content-Type", "text/plain; charset=GBK");
            exchange.sendResponseHeaders(echo.contains("missing") ? 404 : 200, body.length);
            exchange.getResponseBody().write(body);
            exchange.close();
        });
        server.start();
    }

    @AfterEach
    void stop() {
        server.stop(0);
    }

    @Test
    void escapesValuesForWhereTheyGo() {
        assertThat(project.apply(
                        "a\nx/y &z\n",
                        "http: {url: '" + url + "/p/{a}', query: {q: a}, user: u, password: p, into: a}"))
                .isEqualTo("a\nGET /p/x%2Fy%20%26z?q=x%2Fy%20%26z [Basic dTpw]\n");
        assertThat(project.apply("a\n上海\n", "http: {url: '" + url + "/', body: a, into: a}"))
                .isEqualTo("a\nPOST / []上海\n");
        project.attempt("a\n\"x\ny\"\n", "http: {url: '" + url + "', row-headers: {X-A: a}}")
                .failed(1, "in.csv:2", "X-A");
    }

    @Test
    void aBadStatusIsARowErrorUnlessAColumnTakesIt() {
        String step = "http: {url: '" + url + "/{a}?key=hunter2'";
        assertThat(project.attempt("a\nok\nmissing\n", step + "}")
                        .failed(1, "in.csv:3", "404")
                        .err())
                .doesNotContain("hunter2");
        assertThat(project.apply("a\nok\nmissing\n", step + ", status: s}")).isEqualTo("a,s\nok,200\nmissing,404\n");
    }

    @Test
    void aPreviewChangesNothing() {
        project.write("r.yaml", "from: {generate: 1}\nsteps: [http: {url: '" + url + "', method: delete}]");
        project.samovar("preview", "r.yaml").failed(2, "read-only");
        assertThat(requests).hasValue(0);
    }

    @Test
    void translatesKettlesRestClient() {
        project.write("t.ktr", """
                <transformation><order><hop><from>in</from><to>call</to></hop></order>
                <step><name>in</name><type>RowGenerator</type><limit>1</limit>
                <fields><field><name>a</name><type>String</type><nullif>missing</nullif></field></fields></step>
                <step><name>call</name><type>Rest</type><method>PUT</method><url>${base}/x</url><bodyField>a</bodyField>
                <parameters><parameter><field>a</field><name>p</name></parameter></parameters><result><name>r</name></result></step>
                </transformation>""");
        project.samovar("run", "t.ktr", "-p", "base=" + url).succeeded();
        assertThat(requests).hasValue(1);
    }
}
