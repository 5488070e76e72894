package dev.jarferry.resolve.spark;

import java.util.IdentityHashMap;
import org.apache.ivy.core.module.descriptor.DependencyDescriptor;
import org.apache.ivy.core.resolve.ResolveData;
import org.apache.ivy.core.resolve.ResolveEngine;
import org.apache.ivy.core.resolve.ResolveOptions;
import org.apache.ivy.core.resolve.VisitNode;

/**
 * The state of one Ivy run. For each dependency, Ivy applies the management of all POMs on the way
 * to each of its siblings again, and this remembers the results.
 */
final class IvyMediation extends ResolveData {
  /** By the last node whose management applies. */
  private final IdentityHashMap<
          VisitNode, IdentityHashMap<DependencyDescriptor, DependencyDescriptor>>
      managed = new IdentityHashMap<>();

  IvyMediation(ResolveEngine engine, ResolveOptions options) {
    super(engine, options);
  }

  @Override
  public DependencyDescriptor mediate(DependencyDescriptor declared) {
    VisitNode current = getCurrentVisitNode();
    return current == null || current.getParent() == null
        ? super.mediate(declared)
        : managed
            .computeIfAbsent(current.getParent(), way -> new IdentityHashMap<>())
            .computeIfAbsent(declared, super::mediate);
  }
}
