package dev.samovar.job;

import dev.samovar.engine.Heading;
import dev.samovar.engine.Project;
import dev.samovar.engine.Request;
import dev.samovar.engine.RouteFile;
import java.util.List;
import org.apache.camel.CamelContext;

/** What jobs need of whoever runs routes. */
public interface Routes {
    Project project();

    CamelContext camel();

    /** Throws every mistake in a route or job. */
    Heading check(RouteFile file, Request request, boolean offline);

    /** Runs each file in turn; one with a watch runs once for each file that is waiting. The listener gets the reports. */
    void runNow(List<RouteFile> files, Request request);
}
