package io.klamm.network.legacy;

import io.klamm.network.wire.Codec;
import org.apache.kafka.common.protocol.ApiKeys;

/** The request versions that {@code kafka-clients} 4 has dropped, and that older clients still send. */
public final class LegacyCodecs {
    private LegacyCodecs() {}

    public static Codec of(ApiKeys api, short version) {
        return switch (api) {
            case PRODUCE -> new OldProduce(version);
            case LIST_OFFSETS -> new OldListOffsets();
            case OFFSET_COMMIT -> new OldOffsetCommit(version);
            case CREATE_TOPICS -> new OldCreateTopics(version);
            case DELETE_TOPICS -> new OldDeleteTopics();
            case DESCRIBE_CONFIGS -> new OldDescribeConfigs();
            case DESCRIBE_ACLS, CREATE_ACLS, DELETE_ACLS -> new OldAcls(api);
            // Versions 0 and 1 differ in meaning only.
            case OFFSET_FETCH,
                    CREATE_DELEGATION_TOKEN,
                    RENEW_DELEGATION_TOKEN,
                    EXPIRE_DELEGATION_TOKEN,
                    DESCRIBE_DELEGATION_TOKEN,
                    ALTER_REPLICA_LOG_DIRS,
                    DESCRIBE_LOG_DIRS -> Codec.standard(api, 1);
            default -> throw new IllegalArgumentException("There is no codec for " + api.name + " v" + version);
        };
    }
}
