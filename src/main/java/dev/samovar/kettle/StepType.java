package dev.samovar.kettle;

import java.util.List;
import java.util.function.Consumer;

/**
 * A type of Kettle step and its translation.
 *
 * @param ids its {@code type} in Kettle's and Hop's files
 * @param english its name in Spoon
 * @param chinese its name in the Chinese Spoon
 * @param counterpart what it becomes, in Markdown
 */
public record StepType(
        List<String> ids, String english, String chinese, String counterpart, Consumer<KettleStep> translation) {
    /** The ids have spaces between them. */
    public static StepType of(
            String ids, String english, String chinese, String counterpart, Consumer<KettleStep> translation) {
        return new StepType(List.of(ids.split(" ")), english, chinese, counterpart, translation);
    }
}
