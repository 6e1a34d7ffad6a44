package dev.samovar.camel.example;

import dev.samovar.camel.Samovar;
import java.nio.file.Path;
import org.apache.camel.builder.RouteBuilder;

public class PeopleRoutes extends RouteBuilder {
    private final Path project;

    public PeopleRoutes(Path project) {
        this.project = project;
    }

    @Override
    public void configure() {
        Samovar samovar = Samovar.in(getContext(), project);

        from("direct:people")
                .routeId("people")
                .unmarshal(samovar.format("csv", "{nulls: [NA]}"))
                .process(samovar.step("filter: height >= :shortest"))
                .process(samovar.step("dedup: {by: [phone], remember: true}"))
                .process(samovar.step("fill: {city: unknown}"))
                .marshal(samovar.format("jsonl"))
                .to("mock:clean");
    }
}
