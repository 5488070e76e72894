package dev.jarferry.signing;

import java.security.GeneralSecurityException;
import java.security.PublicKey;
import java.security.interfaces.ECPrivateKey;
import java.security.spec.ECPoint;
import java.security.spec.ECPublicKeySpec;
import org.bouncycastle.asn1.nist.NISTNamedCurves;
import org.bouncycastle.math.ec.FixedPointCombMultiplier;

/**
 * Derives a public key, which the JDK cannot do. Only this class and PemFile load Bouncy Castle.
 */
final class PublicHalf {
  private PublicHalf() {}

  static PublicKey of(ECPrivateKey secret) throws GeneralSecurityException {
    var point =
        new FixedPointCombMultiplier()
            .multiply(NISTNamedCurves.getByName("P-256").getG(), secret.getS())
            .normalize();
    if (point.isInfinity()) {
      throw new GeneralSecurityException("the secret is zero");
    }
    return P256.factory()
        .generatePublic(
            new ECPublicKeySpec(
                new ECPoint(
                    point.getAffineXCoord().toBigInteger(), point.getAffineYCoord().toBigInteger()),
                P256.PARAMETERS));
  }
}
