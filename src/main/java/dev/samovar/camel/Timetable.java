package dev.samovar.camel;

import dev.samovar.engine.Project;
import dev.samovar.engine.Trigger;
import dev.samovar.problem.Mistake;
import dev.samovar.state.Entries;
import dev.samovar.state.Scope;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** When a route with {@code every} or {@code cron} is due. Its last firing is kept on disk, where all processes see it. */
public final class Timetable {
    private final Project project;
    private final String scope;
    private final Duration every;
    private final @Nullable Cron cron;
    /** Each cron expression has a past of its own, so an edit makes up for no firing that it would have had. */
    private final String key;

    private Timetable(String route, Trigger trigger, Project project) {
        this.project = project;
        scope = new Scope("firings", route, "").toString();
        every = Objects.requireNonNullElse(trigger.every(), Duration.ZERO);
        String expression = trigger.cron();
        ZoneId zone = project.settings().timezone();
        if (expression == null) {
            cron = null;
            key = "every";
        } else {
            cron = new Cron(expression, project.settings().zone(), trigger.place());
            key = expression + " " + zone;
            if (zone == null) {
                throw new Mistake(
                        trigger.place(),
                        "a cron trigger needs a time zone.",
                        "Add one to samovar.yaml, as in  timezone: Asia/Shanghai");
            }
        }
    }

    /** Null for a route without a schedule. Throws a Mistake if the schedule is wrong. */
    public static @Nullable Timetable of(String route, @Nullable Trigger trigger, Project project) {
        return trigger == null || trigger.watch() ? null : new Timetable(route, trigger, project);
    }

    /** The next firing, which is in the past if one was missed, or null if there will be no more. */
    public @Nullable Instant due() {
        Instant now = project.now().toInstant();
        String stored = project.entries().get(scope, key);
        Instant last = stored == null ? now : Instant.parse(stored);
        if (cron != null) {
            // A clock that is put back a little must not fire twice, and one that was far ahead must not silence the
            // route.
            return cron.next(last.isAfter(now.plus(Duration.ofDays(1))) ? now : last);
        }
        return stored == null || last.isAfter(now) ? now : last.plus(every);
    }

    /** The firing that would follow one at this time. */
    @Nullable
    Instant after(Instant firing) {
        return cron == null ? firing.plus(every) : cron.next(firing);
    }

    /** From now on, firings that are missed are made up for. */
    void begin() {
        if (cron != null && project.entries().get(scope, key) == null) {
            store(project.now().toInstant());
        }
    }

    /** One run stands for all the firings that were due when it began. An interval that is kept does not drift. */
    void fired(Instant due, Instant began) {
        store(cron == null && began.isBefore(due.plus(every.dividedBy(2))) ? due : began);
    }

    private void store(Instant firing) {
        Entries entries = project.entries();
        project.state().write(connection -> {
            entries.clear(scope);
            entries.put(scope, Map.of(key, firing.toString()), firing);
            return true;
        });
    }
}
