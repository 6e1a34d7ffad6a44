package dev.samovar.camel.example;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.component.mock.MockEndpoint;
import org.apache.camel.test.junit5.CamelTestSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PeopleRoutesTest extends CamelTestSupport {
    private static final String PEOPLE = """
            phone,height,city
            0138,172,NA
            0138,172,NA
            0139,17,上海
            """;
    private static final String CLEAN = """
            {"phone":"0138","height":172,"city":"unknown"}
            """;

    @TempDir
    Path project;

    @Override
    protected RouteBuilder createRouteBuilder() {
        return new PeopleRoutes(project);
    }

    private void send(String csv) {
        template.sendBodyAndHeader("direct:people", csv, "shortest", 114);
    }

    @Test
    void aPersonPassesOnce() throws InterruptedException {
        getMockEndpoint("mock:clean").expectedBodiesReceived(CLEAN, "");
        send(PEOPLE);
        send(PEOPLE);
        MockEndpoint.assertIsSatisfied(context);
    }

    @Test
    void anExchangeThatFailsRemembersNobody() throws InterruptedException {
        MockEndpoint clean = getMockEndpoint("mock:clean");
        clean.whenExchangeReceived(1, exchange -> exchange.setException(new IllegalStateException("down")));
        clean.expectedBodiesReceived(CLEAN, CLEAN);
        assertThatThrownBy(() -> send(PEOPLE)).hasRootCauseMessage("down");
        send(PEOPLE);
        clean.assertIsSatisfied();
    }
}
