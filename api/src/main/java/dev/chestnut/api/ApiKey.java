package dev.chestnut.api;

/**
 * Access to one tenant.
 *
 * @param created an ISO 8601 instant
 */
public record ApiKey(String id, String tenant, String name, boolean readOnly, String created) {}
