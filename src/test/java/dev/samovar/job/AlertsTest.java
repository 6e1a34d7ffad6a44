package dev.samovar.job;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.icegreen.greenmail.util.GreenMail;
import com.icegreen.greenmail.util.ServerSetupTest;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.samovar.testing.TestProject;
import jakarta.mail.MessagingException;
import jakarta.mail.Multipart;
import jakarta.mail.internet.MimeMessage;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Base64;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.commons.codec.digest.HmacAlgorithms;
import org.apache.commons.codec.digest.HmacUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The server answers as each service's guide says that it does. */
class AlertsTest {
    private static final String SECRET = "SEC-right-secret";
    private static final String TOKEN = "tok3n-in-the-url";
    private static final String FAILING = "from: {rows: [{n: 1}, {n: 坏}]}\nsteps: [cast: {n: integer}]\n";

    private final List<String> heard = new CopyOnWriteArrayList<>();
    private HttpServer server;
    private TestProject project;
    private volatile int outages;

    @BeforeEach
    void start(@TempDir Path folder) throws IOException {
        project = new TestProject(folder);
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", this::answer);
        server.start();
    }

    @AfterEach
    void stop() {
        server.stop(0);
    }

    private void answer(HttpExchange call) throws IOException {
        String sent = new String(call.getRequestBody().readAllBytes(), StandardCharsets.UTF_8);
        int left = outages;
        outages = Math.max(0, left - 1);
        String[] reply = (left > 0 ? "503 busy at " + call.getRequestURI() : replyTo(call, sent)).split(" ", 2);
        byte[] bytes = reply[1].getBytes(StandardCharsets.UTF_8);
        call.sendResponseHeaders(Integer.parseInt(reply[0]), bytes.length);
        call.getResponseBody().write(bytes);
        call.close();
    }

    private String replyTo(HttpExchange call, String sent) throws IOException {
        JsonNode body = new ObjectMapper().readTree(sent);
        Map<String, String> query = new HashMap<>();
        for (String pair : call.getRequestURI().getRawQuery().split("&", -1)) {
            query.put(pair.split("=", 2)[0], URLDecoder.decode(pair.split("=", 2)[1], StandardCharsets.UTF_8));
        }
        String content = body.path("msgtype").asText().equals("text")
                ? body.at("/text/content").asText()
                : "";
        String fine = "200 {\"errcode\":0,\"errmsg\":\"ok\"}";
        return switch (call.getRequestURI().getPath()) {
            case "/dingtalk" ->
                base64(hmac(SECRET, query.get("timestamp") + "\n" + SECRET)).equals(query.get("sign"))
                                && String.valueOf(query.get("timestamp")).length() == 13
                        ? hear(content, fine)
                        : "200 {\"errcode\":310000,\"errmsg\":\"sign not match\"}";
            case "/wecom" ->
                content.getBytes(StandardCharsets.UTF_8).length <= 2048
                        ? hear(content, fine)
                        : "200 {\"errcode\":40058,\"errmsg\":\"text.content exceed max length 2048\"}";
            case "/feishu" ->
                base64(hmac(body.path("timestamp").asText() + "\n" + SECRET, ""))
                                        .equals(body.path("sign").asText())
                                && body.path("timestamp").asText().length() == 10
                        ? hear(body.at("/content/text").asText(), "200 {\"code\":0,\"msg\":\"success\"}")
                        : "200 {\"code\":19021,\"msg\":\"sign match fail\"}";
            case "/slack" -> hear(body.path("text").asText(), "200 ok");
            default ->
                ("sha256=" + HexFormat.of().formatHex(hmac(SECRET, sent)))
                                .equals(call.getRequestHeaders().getFirst("X-Samovar-Signature"))
                        ? hear(body.path("text").asText() + body.at("/run/status"), "200 thanks")
                        : "403 sign is wrong";
        };
    }

    private String hear(String text, String reply) {
        heard.add(text);
        return reply;
    }

    private static byte[] hmac(String key, String message) {
        return new HmacUtils(HmacAlgorithms.HMAC_SHA_256, key).hmac(message);
    }

    private static String base64(byte[] bytes) {
        return Base64.getEncoder().encodeToString(bytes);
    }

    private String notify(String service, String secret, String more) {
        return "notify: {" + service + ": 'http://127.0.0.1:"
                + server.getAddress().getPort() + "/" + service + "?key=" + TOKEN + "', secret: " + secret + more + "}";
    }

    @ParameterizedTest
    @ValueSource(strings = {"webhook", "dingtalk", "wecom", "feishu", "slack"})
    void aFailureIsToldWithItsErrorAndCounts(String service) {
        project.run(FAILING + "on-failure: [" + notify(service, SECRET, "") + "]")
                .failed(1);
        assertThat(heard)
                .singleElement()
                .asString()
                .contains("route.yaml failed", "\"坏\" is not an integer", " in, 0 out");
    }

    @ParameterizedTest
    @ValueSource(strings = {"webhook", "dingtalk", "feishu"})
    void aRefusalIsAFailureEvenWithinHttp200(String service) {
        TestProject.Outcome outcome =
                project.run("tasks: [" + notify(service, "SEC-wrong", "") + "]").failed(1, "refused", "sign");
        assertThat(outcome.err()).doesNotContain(TOKEN, "SEC-");
    }

    @Test
    void aBusyServerGetsASecondTryAndCannotEchoTheUrl() {
        outages = 3;
        String job = "tasks: [" + notify("slack", SECRET, "") + "]";
        assertThat(project.run(job).failed(1, "HTTP 503").err()).doesNotContain(TOKEN);
        project.run(job).succeeded();
        assertThat(heard).hasSize(1);
    }

    @Test
    void aLongTextIsCutBetweenCharacters() {
        project.run("tasks: [" + notify("wecom", SECRET, ", message: " + "错😀".repeat(900)) + "]")
                .succeeded();
        assertThat(heard.get(0)).endsWith("…").doesNotContain("?", "\uFFFD").hasSizeGreaterThan(800);
    }

    @Test
    void aValueCannotCallASlackChannelOrShowASecret() {
        project.write(
                "job.yaml",
                "params: {word: null}\ntasks: [fail: '<!channel> ${word}']\non-failure: [" + notify("slack", SECRET, "")
                        + "]");
        project.samovar("run", "job.yaml", "-p", "word=sesame").failed(1);
        assertThat(heard.get(0)).contains("&lt;!channel&gt; ${word}");
    }

    @Test
    void aBurstIsMerged() {
        String numbers =
                java.util.stream.IntStream.rangeClosed(1, 40).boxed().toList().toString();
        project.run("tasks: [for-each: {in: " + numbers + ", tasks: ["
                        + notify("dingtalk", SECRET, ", message: 'no. ${item}'") + "]}]")
                .succeeded();
        assertThat(heard).hasSizeBetween(2, 4);
        assertThat(heard.get(1)).contains(" alerts", "no. 2\n", "no. 3\n");
    }

    @Test
    void aFailureThatRepeatsIsCountedAndToldLater() {
        String route = FAILING + "on-failure: [" + notify("wecom", SECRET, "") + "]";
        for (int minute : new int[] {0, 1, 29, 31}) {
            project.clock(Clock.fixed(Instant.ofEpochSecond(1_800_000_000L + minute * 60L), ZoneOffset.UTC))
                    .run(route)
                    .failed(1);
        }
        assertThat(heard).hasSize(2);
        assertThat(heard.get(1)).contains("2 more times");
    }

    @Test
    void mailCarriesTheResultAndIsEncryptedUnlessToldOtherwise() throws IOException, MessagingException {
        GreenMail smtp = new GreenMail(ServerSetupTest.SMTP.dynamicPort());
        smtp.start();
        try {
            smtp.setUser("etl@example.test", "etl@example.test", "sesame");
            String route =
                    "from: {rows: [{n: 甲}]}\nto: {csv: 结果.csv}\non-success: [notify: {mail: {host: 127.0.0.1, port: "
                            + smtp.getSmtp().getPort()
                            + ", user: etl@example.test, to: team@example.test, subject: 日报, attach: 结果.csv, ";
            project.run(route + "password: sesame}}]").failed(1, "security: none");
            project.run(route + "password: wrong, security: none}}]").failed(1, "cannot send mail");
            project.run(route + "password: sesame, security: none}}]").succeeded();

            assertThat(smtp.getReceivedMessages()).hasSize(1);
            MimeMessage mail = smtp.getReceivedMessages()[0];
            Multipart parts = (Multipart) mail.getContent();
            assertThat(mail.getSubject()).isEqualTo("日报");
            assertThat(parts.getBodyPart(0).getContent()).asString().contains("1 row in, 1 out");
            assertThat(parts.getBodyPart(1).getFileName()).isEqualTo("结果.csv");
            assertThat(parts.getBodyPart(1).getInputStream())
                    .hasBinaryContent(Files.readAllBytes(project.path("结果.csv")));
        } finally {
            smtp.stop();
        }
    }
}
