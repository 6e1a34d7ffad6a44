package dev.samovar.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.testing.TestProject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each rule that keeps the console safe, against a server of the test's own. */
class SafetyTest {
    private static final String BEARER = "Authorization: Bearer " + TestConsole.TOKEN;
    private static final String LOCAL = "Host: localhost";
    private static final String ALERTING = """
            tasks:
              - log: done
            on-failure:
              - notify: {dingtalk: "https://robot.example/send?access_token=T0KEN-1", secret: SEC-sign-2}
              - notify:
                  webhook: https://hooks.example/PATH-3 # ours
              - notify: {slack: "${env:SLACK_URL}"}
            """;

    @TempDir
    static Path folder;

    private static TestProject files;
    private static TestConsole console;

    @BeforeAll
    static void start() throws IOException {
        Path outside = Files.createDirectories(folder.resolve("outside"));
        Files.writeString(outside.resolve("private.csv"), "a\nnot yours\n");
        Files.writeString(outside.resolve("private.yaml"), "from: {generate: 1}\n");
        files = new TestProject(folder.resolve("project"))
                .environment("SHOP_PASSWORD", "from-environment-4")
                .write(
                        "samovar.yaml",
                        "connections:\n  shop: {url: 'jdbc:sqlite:no/such/folder/x.db?password=in-url-5', password: written-6}\n")
                .write("data-in/a.csv", "a\n1\n")
                .write("routes/alerting.yaml", ALERTING)
                .write(
                        "routes/plain.yaml",
                        "params: {in: data-in/a.csv}\nfrom: {csv: '${in}'}\nto: {csv: data-out/a.csv}\n")
                .write("routes/shared.yaml", "from: {csv: ../outside/private.csv}\nto: {csv: ../outside/copy.csv}\n");
        Files.createSymbolicLink(files.path("linked"), outside);
        console = new TestConsole(files);
    }

    @AfterAll
    static void stop() {
        console.close();
    }

    @Test
    void serveListensOnLoopbackAndMakesANewTokenEachTime() {
        assertThat(files.samovar("help", "serve").out()).contains("127.0.0.1");
        assertThat(console.address().getHost()).isEqualTo("127.0.0.1");
        assertThat(Access.tokenOf(files.host())).hasSize(32).isNotEqualTo(Access.tokenOf(files.host()));
        new TestProject(files.path(""))
                .environment(Access.TOKEN_VARIABLE, "short")
                .samovar("serve")
                .failed(2, "at least 16");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "GET /",
                "GET /console.js",
                "GET /api/routes",
                "POST /api/runs",
                "PUT /api/route",
                "PUT /api/files?name=a.csv",
                "GET /health/../api/routes",
                "GET /unknown"
            })
    void everythingNeedsTheToken(String request) throws IOException {
        console.raw(request, LOCAL).refused(401, "token");
        console.raw(request, LOCAL, BEARER + "x").refused(401, "token");
    }

    @Test
    void healthAndMetricsNeedNoToken() throws IOException {
        assertThat(console.raw("GET /health", LOCAL).text()).contains("\"routes\":");
        assertThat(console.raw("GET /metrics", LOCAL).text()).contains("jvm_memory");
    }

    @Test
    void answersOnlyToItsOwnNames() throws IOException {
        console.raw("GET /api/routes", "Host: other.example", BEARER).refused(403, "--host");
        console.raw("GET /health", "Host: localhost.other.example").refused(403, "--host");
        for (String host : List.of("localhost:8000", "127.0.0.1", "[::1]:7266", "ETL.example:7266")) {
            assertThat(console.raw("GET /api/routes", "Host: " + host, BEARER).status())
                    .as(host)
                    .isEqualTo(200);
        }
    }

    @Test
    void refusesOtherOrigins() throws IOException {
        for (String origin : List.of("http://other.example", "http://localhost:9", "null")) {
            console.raw("POST /api/runs", LOCAL, BEARER, "Origin: " + origin).refused(403, "other sites");
        }
        TestConsole.Answer own =
                console.raw("GET /api/routes?token=" + TestConsole.TOKEN, LOCAL, "Origin: http://localhost");
        assertThat(own.status()).isEqualTo(200);
        assertThat(own.text())
                .contains("default-src 'none'", "frame-ancestors 'none'", "no-referrer")
                .doesNotContainIgnoringCase("access-control-allow");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "../outside/private.yaml",
                "routes/../../outside/new.yaml",
                "linked/private.yaml",
                "samovar.yaml",
                ".samovar/a.yaml",
                "lib/a.yaml",
                "routes/a.sh"
            })
    void opensAndSavesOnlyRoutes(String path) throws Exception {
        assertThat(console.get("/api/route?path=" + path).status()).isEqualTo(403);
        assertThat(console.save(path, "from: {generate: 2}\n").status()).isEqualTo(403);
        assertThat(folder.resolve("outside/private.yaml")).hasContent("from: {generate: 1}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"../outside/private.csv", "linked/private.csv", "linked/*.csv", "samovar.yaml", "*.yaml"})
    void readsNoFileOutsideTheProjectNorItsSettings(String path) throws Exception {
        String draft = "from: {csv: '" + path + "'}\n";
        assertThat(console.preview("routes/new.yaml", draft, -1).toString())
                .contains("only the project's own files")
                .doesNotContain("not yours", "written-6");
        console.save("routes/new.yaml", draft).refused(403, "only the project's own files");
        console.post("/api/runs", Map.of("route", "routes/plain.yaml", "parameters", Map.of("in", path)))
                .refused(403, "only the project's own files");
        assertThat(console.post("/api/profile", Map.of("file", path)).status()).isIn(403, 404);
    }

    @Test
    void aDraftCannotWriteOutsideButKeepsWhatItsOwnerWrote() throws Exception {
        console.save("routes/new.yaml", "from: {generate: 1}\nto: {csv: ../outside/new.csv}\n")
                .refused(403, "../outside/new.csv");
        assertThat(console.save("routes/shared.yaml", "# Edited\n" + files.read("routes/shared.yaml"))
                        .status())
                .isEqualTo(200);
        String id = console.run("routes/shared.yaml").get("id").asText();
        assertThat(console.get("/api/runs/" + id + "/file?path=" + folder.resolve("outside/copy.csv"))
                        .status())
                .isEqualTo(403);
    }

    @Test
    void downloadsOnlyWhatARunWrote() throws Exception {
        String file = "/api/runs/" + console.run("routes/plain.yaml").get("id").asText() + "/file?path=";
        assertThat(console.raw("GET " + file + "data-out/a.csv", LOCAL, BEARER).text())
                .contains("attachment")
                .endsWith("a\n1\n");
        console.get(file + "samovar.yaml").refused(403, "did not write");
    }

    @Test
    void limitsUploadsAndReplacesNothing() throws Exception {
        console.raw("PUT /api/files?name=big.csv", LOCAL, BEARER, "Content-Length: 100001")
                .refused(413, "100,000 bytes");
        console.raw("PUT /api/files?name=big.csv", LOCAL, BEARER, "Transfer-Encoding: chunked")
                .refused(400, "Content-Length");
        console.raw("POST /api/preview", LOCAL, BEARER, "Content-Length: 9000000")
                .refused(413, "8,388,608 bytes");
        for (String name : List.of("../a.csv", "..%5Ca.csv", ".hidden.csv", "a.jar")) {
            assertThat(console.send("PUT", "/api/files?name=" + name, "").status())
                    .as(name)
                    .isIn(400, 422);
        }
        assertThat(console.send("PUT", "/api/files?name=a.csv", "a\n2\n").text())
                .contains("data-in/a-2.csv");
        assertThat(console.send("PUT", "/api/files?name=a.csv", "a\n1\n").text())
                .contains("data-in/a.csv");
        assertThat(files.path("data-in").toFile().list()).containsExactlyInAnyOrder("a.csv", "a-2.csv");
    }

    @Test
    void hidesARoutesSecretsAndKeepsThemOnSaving() throws Exception {
        String shown = console.get("/api/route?path=routes/alerting.yaml")
                .json()
                .get("text")
                .asText();
        assertThat(shown).doesNotContain("T0KEN-1", "SEC-sign-2", "PATH-3").contains("${env:SLACK_URL}", "# ours");
        assertThat(console.save("routes/alerting.yaml", shown.replace("done", "over"))
                        .text())
                .doesNotContain("T0KEN-1");
        assertThat(files.read("routes/alerting.yaml")).isEqualTo(ALERTING.replace("done", "over"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "from: {camel: 'sftp://etl:S3CRET@host/in'}",
                "from: {camel: \"sftp://host/in?username=etl&password=RAW(S3CRET&1)\"}",
                "from: {camel: 'https://host/a.csv', headers: {Authorization: Bearer S3CRET}}",
                "from:\n  headers:\n    X-Api-Key: 'S3CRET'",
                "params: {db_password: S3CRET}",
                "# password: S3CRET",
                "from: [not yaml\npassword: a,b}S3CRET",
                "secret: >-\n  S3CRET\nnext: 1"
            })
    void findsSecretsByTheirLook(String text) {
        WrittenSecrets secrets = new WrittenSecrets(text);
        assertThat(secrets.masked()).doesNotContain("S3CRET");
        assertThat(secrets.restore(secrets.masked())).isEqualTo(text);
    }

    @Test
    void showsNoSecretOfAConnectionOrTheEnvironment() throws Exception {
        String draft = "from: {generate: 1}\nsteps:\n  - constant: {a: '${env:SHOP_PASSWORD}'}\n";
        assertThat(console.preview("routes/new.yaml", draft, 0).toString())
                .contains("•••")
                .doesNotContain("from-environment-4");
        String shown = console.get("/api/connections").text()
                + console.get("/api/tables?connection=shop").text()
                + console.get("/api/routes").text();
        assertThat(shown).contains("shop").doesNotContain("in-url-5", "written-6");
    }
}
