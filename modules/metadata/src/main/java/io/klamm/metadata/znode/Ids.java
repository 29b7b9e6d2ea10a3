package io.klamm.metadata.znode;

import com.google.common.primitives.Ints;
import io.klamm.core.text.UserText;
import org.apache.kafka.common.Uuid;
import org.jspecify.annotations.Nullable;

/** Reads ids from znode names and values. Only the spelling that we would write counts, so an id has one path. */
public final class Ids {
    private Ids() {}

    /** A broker id or a partition's index; null if {@code text} is neither. */
    public static @Nullable Integer number(String text) {
        Integer number = Ints.tryParse(text);
        return number != null && number >= 0 && number.toString().equals(text) ? number : null;
    }

    static int partition(String text) throws BadZnodeException {
        Integer index = number(text);
        if (index == null) {
            throw new BadZnodeException(UserText.quote(text) + " is no partition index");
        }
        return index;
    }

    /** Null if {@code text} is no topic id. */
    public static @Nullable Uuid topicId(String text) {
        try {
            Uuid id = Uuid.fromString(text);
            return !id.equals(Uuid.ZERO_UUID) && id.toString().equals(text) ? id : null;
        } catch (IllegalArgumentException e) {
            return null;
        }
    }
}
