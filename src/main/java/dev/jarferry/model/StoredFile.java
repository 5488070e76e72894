package dev.jarferry.model;

/**
 * A repository file and its content's identity. SHA-1 is there because Ivy and Maven ask for it.
 */
public record StoredFile(RepoPath path, long size, Digest sha256, String sha1) {}
