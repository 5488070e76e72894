package dev.jarferry.linker;

import static java.util.Objects.requireNonNull;

import dev.jarferry.linker.Hierarchy.Lineage;
import dev.jarferry.model.CheckReport;
import dev.jarferry.runtime.ClassShape;
import dev.jarferry.runtime.Names;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Links every class that the requested jars can reach, as if {@code moved} packages had been
 * relocated, and keeps what does not link.
 */
public final class Linkage {
  /** A place in the set's code, and what it needs. */
  public record Site(SetJar jar, String className, String method, Use use) {
    public CheckReport.Reference reference() {
      return new CheckReport.Reference(
          Names.dotted(className) + (method.isEmpty() ? "" : "." + method), use.describe());
    }
  }

  /** A site at which a moved type would meet a class that stays the runtime's. */
  public record Crossing(Site site, Loaded runtimeClass, String movedType) {}

  /** Uses of a class that is there, but lacks the member or is of the wrong kind. */
  public final List<Site> mismatches = new ArrayList<>();

  public final List<Site> missingClasses = new ArrayList<>();
  public final List<Crossing> crossings = new ArrayList<>();

  /** The classes that need a newer Java than the runtime's. */
  public final Map<String, SetJar> tooNew = new LinkedHashMap<>();

  public final Set<SetJar> reachedJars = new LinkedHashSet<>();
  public final Set<SetJar> movedNativeCode = new HashSet<>();
  public final Hierarchy hierarchy;
  public final Set<String> moved;

  private final ClassPath classPath;
  private final Set<String> reached = new HashSet<>();
  private final Deque<Loaded> waiting = new ArrayDeque<>();
  private final Set<Use> sound = Collections.newSetFromMap(new IdentityHashMap<>());

  public Linkage(ClassPath classPath, Requested requested, Set<String> moved) {
    this.classPath = classPath;
    this.moved = moved;
    this.hierarchy = new Hierarchy(classPath, moved::contains);
    requested.jars().stream().filter(jar -> requested.isVisible(jar, moved)).forEach(this::enter);
    while (!waiting.isEmpty()) {
      link(waiting.remove());
    }
  }

  /** A few classes for a newer Java are add-ons that a library loads only where it can. */
  private void enter(SetJar jar) {
    List<String> loadable =
        jar.classes().stream().filter(name -> jar.read(name).java() <= classPath.java()).toList();
    boolean hasAddOns = !jar.isOwn() && loadable.size() * 2 > jar.classes().size();
    (hasAddOns ? loadable : jar.classes()).forEach(this::reach);
  }

  private void reach(String className) {
    if (reached.add(className)) {
      classPath
          .load(className, moved::contains)
          .filter(type -> type.setJar() != null)
          .ifPresent(waiting::add);
    }
  }

  private void link(Loaded type) {
    SetJar jar = requireNonNull(type.setJar());
    ClassFile file = jar.read(type.name());
    reachedJars.add(jar);
    if (file.java() > classPath.java()) {
      tooNew.put(type.name(), jar);
    }
    classPath.providers().getOrDefault(type.name(), List.of()).forEach(this::reach);
    if (file.hasNativeMethods() && moved.contains(Names.packageOf(type.name()))) {
      movedNativeCode.add(jar);
    }
    for (int at = 0; at < file.uses().size(); at++) {
      Use use = file.uses().get(at);
      if (!sound.contains(use) && resolve(new Site(jar, type.name(), file.users().get(at), use))) {
        sound.add(use);
      }
    }
    if (!moved.isEmpty()) {
      findOverrides(type, jar);
    }
  }

  private boolean resolve(Site site) {
    Use use = site.use();
    Optional<Lineage> found = hierarchy.of(use.owner());
    if (found.isEmpty()) {
      missingClasses.add(
          new Site(site.jar(), site.className(), site.method(), Use.of(use.owner())));
      return false;
    }
    Lineage lineage = found.get();
    reach(use.owner());
    Optional<Loaded> declarer = lineage.declarerOf(use.member());
    boolean lacksMember =
        !use.member().isEmpty()
            && declarer.isEmpty()
            && lineage.absent().isEmpty()
            && !ClassShape.isLambdaBody(use.member());
    // Which members the JDK has depends on the cluster's Java, and this one may be another.
    boolean ofJdk = lineage.self().setJar() == null && lineage.self().runtimeJar() == null;
    if (!ofJdk && (lacksMember || !use.fits(lineage.self().shape()))) {
      mismatches.add(site);
      return false;
    }
    if (!moved.isEmpty()) {
      declarer.ifPresent(type -> cross(site, type, Names.typesIn(use.member())));
      if (lineage.self().runtimeJar() != null) {
        lineage.types().forEach(type -> cross(site, type, type.shape().supertypes()));
      }
    }
    return true;
  }

  private void findOverrides(Loaded type, SetJar jar) {
    List<Loaded> inherited =
        hierarchy.of(type.name()).orElseThrow().types().stream()
            .filter(ancestor -> ancestor.runtimeJar() != null)
            .toList();
    for (Loaded ancestor : inherited) {
      for (String member : type.shape().members()) {
        if (!member.startsWith("<") && ancestor.shape().members().contains(member)) {
          Use use = new Use(ancestor.name(), member, Use.Expecting.EITHER);
          cross(new Site(jar, type.name(), "", use), ancestor, Names.typesIn(member));
        }
      }
    }
  }

  private void cross(Site site, Loaded other, List<String> types) {
    if (other.runtimeJar() != null) {
      for (String type : types) {
        if (moved.contains(Names.packageOf(type)) && classPath.holderOf(type).isPresent()) {
          crossings.add(new Crossing(site, other, type));
        }
      }
    }
  }
}
