package io.klamm.network.legacy;

import io.klamm.network.wire.Codec;
import org.apache.kafka.common.message.CreateAclsRequestData;
import org.apache.kafka.common.message.DeleteAclsRequestData;
import org.apache.kafka.common.message.DeleteAclsResponseData;
import org.apache.kafka.common.message.DescribeAclsRequestData;
import org.apache.kafka.common.message.DescribeAclsResponseData;
import org.apache.kafka.common.protocol.ApiKeys;
import org.apache.kafka.common.protocol.ApiMessage;
import org.apache.kafka.common.protocol.Readable;
import org.apache.kafka.common.resource.PatternType;

/** Version 0 of the three requests about ACLs, which know only literal patterns. */
record OldAcls(ApiKeys api) implements Codec {
    private static final byte LITERAL = PatternType.LITERAL.code();

    @Override
    public ApiMessage read(Readable in) {
        if (api == ApiKeys.CREATE_ACLS) {
            return new CreateAclsRequestData()
                    .setCreations(OldReader.array(
                            in,
                            () -> new CreateAclsRequestData.AclCreation()
                                    .setResourceType(in.readByte())
                                    .setResourceName(OldReader.string(in))
                                    .setResourcePatternType(LITERAL)
                                    .setPrincipal(OldReader.string(in))
                                    .setHost(OldReader.string(in))
                                    .setOperation(in.readByte())
                                    .setPermissionType(in.readByte())));
        }
        if (api == ApiKeys.DELETE_ACLS) {
            return new DeleteAclsRequestData().setFilters(OldReader.array(in, () -> filter(in)));
        }
        DeleteAclsRequestData.DeleteAclsFilter filter = filter(in);
        return new DescribeAclsRequestData()
                .setResourceTypeFilter(filter.resourceTypeFilter())
                .setResourceNameFilter(filter.resourceNameFilter())
                .setPatternTypeFilter(LITERAL)
                .setPrincipalFilter(filter.principalFilter())
                .setHostFilter(filter.hostFilter())
                .setOperation(filter.operation())
                .setPermissionType(filter.permissionType());
    }

    private static DeleteAclsRequestData.DeleteAclsFilter filter(Readable in) {
        return new DeleteAclsRequestData.DeleteAclsFilter()
                .setResourceTypeFilter(in.readByte())
                .setResourceNameFilter(OldReader.nullableString(in))
                .setPatternTypeFilter(LITERAL)
                .setPrincipalFilter(OldReader.nullableString(in))
                .setHostFilter(OldReader.nullableString(in))
                .setOperation(in.readByte())
                .setPermissionType(in.readByte());
    }

    @Override
    public Body encode(ApiMessage reply) {
        OldWriter out = new OldWriter();
        if (reply instanceof DescribeAclsResponseData described) {
            out.int32(described.throttleTimeMs()).int16(described.errorCode()).string(described.errorMessage());
            out.array(
                    described.resources(),
                    resource -> out.int8(resource.resourceType())
                            .string(resource.resourceName())
                            .array(
                                    resource.acls(),
                                    acl -> out.string(acl.principal())
                                            .string(acl.host())
                                            .int8(acl.operation())
                                            .int8(acl.permissionType())));
        } else if (reply instanceof DeleteAclsResponseData deleted) {
            out.int32(deleted.throttleTimeMs())
                    .array(
                            deleted.filterResults(),
                            result -> out.int16(result.errorCode())
                                    .string(result.errorMessage())
                                    .array(
                                            result.matchingAcls(),
                                            acl -> out.int16(acl.errorCode())
                                                    .string(acl.errorMessage())
                                                    .int8(acl.resourceType())
                                                    .string(acl.resourceName())
                                                    .string(acl.principal())
                                                    .string(acl.host())
                                                    .int8(acl.operation())
                                                    .int8(acl.permissionType())));
        } else {
            return Codec.standard(api, 1).encode(reply);
        }
        return out.body();
    }
}
