package dev.samovar.engine;

import dev.samovar.spec.Default;
import dev.samovar.spec.Doc;
import dev.samovar.spec.Node;
import dev.samovar.spec.Verbatim;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What routes and jobs both have. */
public record Heading(
        @Doc("What it is for.") @Verbatim @Nullable String description,

        @Doc("Parameters with their defaults, which `-p name=value` replaces; one without a default must be given."
                + " A parameter is `:name` in expressions and SQL, and `${name}` in other options.")
        @Default("{}")
        Map<String, @Nullable String> params,

        @Doc("When `serve` runs it. Without a trigger it runs only when asked.") @Nullable
        Trigger trigger,

        @Doc("Tasks to do after a run that is done, in place of those in samovar.yaml.") @Nullable
        List<Node> onSuccess,

        @Doc("Tasks to do after a run that has failed, such as `notify`, in place of those in samovar.yaml.") @Nullable
        List<Node> onFailure) {
    public boolean watches() {
        return trigger != null && trigger.watch();
    }
}
