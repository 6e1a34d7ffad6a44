package dev.samovar.camel;

import org.apache.camel.Exchange;
import org.apache.camel.Processor;
import org.apache.camel.model.ProcessDefinition;
import org.apache.camel.model.ProcessorDefinitionHelper;
import org.apache.camel.model.RouteDefinition;

/** A processor that Camel's message history and tracer show by its name. */
record NamedProcessor(String name, Processor work) implements Processor {
    /** Camel labels a processor by its address unless it has a reference, which it never looks up if it has both. */
    static void labelAllIn(RouteDefinition route) {
        for (ProcessDefinition node :
                ProcessorDefinitionHelper.filterTypeInOutputs(route.getOutputs(), ProcessDefinition.class)) {
            if (node.getProcessor() instanceof NamedProcessor named) {
                node.setRef(named.name());
            }
        }
    }

    @Override
    public void process(Exchange exchange) throws Exception {
        work.process(exchange);
    }
}
