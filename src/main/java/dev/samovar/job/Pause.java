package dev.samovar.job;

import dev.samovar.spec.Doc;
import dev.samovar.spec.Kind;
import dev.samovar.spec.Shorthand;
import java.time.Duration;

@Kind(summary = "Waits for a while.", example = "pause: 30s")
public record Pause(@Doc("How long.") @Shorthand Duration length) implements Task {
    @Override
    public void run(Context context) {
        context.stop().pause(length);
    }
}
