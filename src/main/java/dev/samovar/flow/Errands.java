package dev.samovar.flow;

import dev.samovar.spec.Node;
import java.util.List;
import java.util.Map;

/** Does the tasks of a job for a step. Whoever runs routes provides it. */
public interface Errands {
    /** Tasks that one stage does again and again. */
    interface Errand {
        /** Returns the parameters as the tasks leave them, and throws the Problem of one that fails. */
        Map<String, String> perform(Map<String, String> parameters, Handover handover);
    }

    Errand prepare(List<Node> tasks, Stage stage);
}
