package dev.clide.simulator.builtin.arithmetic;

import org.apache.commons.numbers.gamma.Gamma;
import org.apache.commons.numbers.gamma.LogGamma;

/**
 * The functions of doubles that Java lacks, or whose edge cases in OpenCL differ from Java's. They keep within the
 * specification's ulps for {@code double}, so a {@code float} or a {@code half} that is rounded from them is within one.
 */
final class RealFunctions {
    private static final double LN_2 = 0.6931471805599453;
    private static final double LOG2_E = 1.4426950408889634;

    /** Past this, {@code x * x + 1} is {@code x * x}. */
    private static final double LARGE = 0x1p28;

    private RealFunctions() {}

    static double trunc(double x) {
        return x < 0 ? Math.ceil(x) : Math.floor(x);
    }

    static double round(double x) {
        double whole = trunc(x);
        return Math.abs(x - whole) >= 0.5 ? whole + Math.signum(x) : whole;
    }

    static double fmax(double x, double y) {
        return x < y || Double.isNaN(x) ? y : x;
    }

    static double fmin(double x, double y) {
        return y < x || Double.isNaN(x) ? y : x;
    }

    static double maxmag(double x, double y) {
        return Math.abs(x) > Math.abs(y) ? x : Math.abs(y) > Math.abs(x) ? y : fmax(x, y);
    }

    static double minmag(double x, double y) {
        return Math.abs(x) < Math.abs(y) ? x : Math.abs(y) < Math.abs(x) ? y : fmin(x, y);
    }

    static double acosh(double x) {
        if (x > LARGE) {
            return StrictMath.log(x) + LN_2;
        }
        double above = x - 1;
        return above < 0 ? Double.NaN : StrictMath.log1p(above + Math.sqrt(above * above + 2 * above));
    }

    static double asinh(double x) {
        double size = Math.abs(x);
        return Math.copySign(
                size > LARGE
                        ? StrictMath.log(size) + LN_2
                        : StrictMath.log1p(size + x * x / (1 + Math.sqrt(1 + x * x))),
                x);
    }

    static double atanh(double x) {
        double size = Math.abs(x);
        return Math.copySign(0.5 * StrictMath.log1p(2 * size / (1 - size)), x);
    }

    /** These three reduce the argument before they multiply by π, while it is still exact. */
    static double sinpi(double x) {
        double turn = Math.abs(x) % 2;
        double part = turn % 1;
        double size = sinpiToHalf(Math.min(part, 1 - part));
        return Math.copySign(1, x) * (turn > 1 ? -size : size);
    }

    static double cospi(double x) {
        double turn = Math.abs(x) % 2;
        double angle = Math.min(turn, 2 - turn);
        if (angle < 0.25) {
            return StrictMath.cos(Math.PI * angle);
        }
        return angle <= 0.5 ? sinpiToHalf(0.5 - angle) : -sinpiToHalf(angle - 0.5);
    }

    static double tanpi(double x) {
        return sinpi(x) / cospi(x);
    }

    private static double sinpiToHalf(double x) {
        return x <= 0.25 ? StrictMath.sin(Math.PI * x) : StrictMath.cos(Math.PI * (0.5 - x));
    }

    /** Exact for a power of two. */
    static double log2(double x) {
        if (x <= 0 || !Double.isFinite(x)) {
            return StrictMath.log(x);
        }
        int exponent = ilogb(x);
        exponent += Math.scalb(x, -exponent) > Math.sqrt(2) ? 1 : 0;
        return exponent + StrictMath.log(Math.scalb(x, -exponent)) * LOG2_E;
    }

    /** For 0 it gives {@code FP_ILOGB0}, and for NaN {@code FP_ILOGBNAN}. */
    static int ilogb(double x) {
        if (x == 0 || !Double.isFinite(x)) {
            return x == 0 ? Integer.MIN_VALUE : Integer.MAX_VALUE;
        }
        return Math.abs(x) < Double.MIN_NORMAL ? Math.getExponent(x * 0x1p64) - 64 : Math.getExponent(x);
    }

    static double logb(double x) {
        return x == 0 ? Double.NEGATIVE_INFINITY : Double.isFinite(x) ? ilogb(x) : Math.abs(x);
    }

    static int frexpExponent(double x) {
        return x == 0 || !Double.isFinite(x) ? 0 : ilogb(x) + 1;
    }

    /** {@code pow} of C, given that of Java, which makes NaN of these cases. */
    static double pow(double x, double y, double power) {
        return x == 1 || (x == -1 && Double.isInfinite(y)) ? 1 : power;
    }

    /** {@code exp(y * log(x))}, given Java's power of {@code |x|}. */
    static double powr(double x, double y, double power) {
        return x < 0 || (y == 0 && (x == 0 || !Double.isFinite(x))) ? Double.NaN : power;
    }

    static double rootn(double x, double n) {
        boolean isOdd = n % 2 != 0;
        if (n == 0 || (x < 0 && !isOdd)) {
            return Double.NaN;
        }
        double size = Math.abs(x);
        double inverse = 1 / n;
        double root = StrictMath.pow(size, inverse);
        if (root > 0 && Double.isFinite(root)) {
            // The rounding of 1 / n alone can cost hundreds of ulps.
            root += root * (Math.fma(-inverse, n, 1) / n * StrictMath.log(size));
        }
        return isOdd ? Math.copySign(root, x) : root;
    }

    /** The low seven bits of the quotient that {@code remainder} rounds to, with its sign. */
    static int quotientBits(double x, double y) {
        double divisor = Math.abs(y);
        double rest = Math.abs(x) % (128 * divisor);
        int bits = (int) Math.rint(rest / divisor - StrictMath.IEEEremainder(rest, divisor) / divisor) & 127;
        return x < 0 == y < 0 ? bits : -bits;
    }

    static double modf(double x) {
        return Math.copySign(Double.isInfinite(x) ? 0 : x - trunc(x), x);
    }

    static double fract(double x, double belowOne) {
        return x == 0 || Double.isInfinite(x) ? Math.copySign(0, x) : Math.min(x - Math.floor(x), belowOne);
    }

    static double tgamma(double x) {
        return x == 0 ? 1 / x : x == Double.POSITIVE_INFINITY ? x : Gamma.value(x);
    }

    static double lgamma(double x) {
        return isPoleOfGamma(x) || Double.isInfinite(x) ? Double.POSITIVE_INFINITY : LogGamma.value(x);
    }

    static int signOfGamma(double x) {
        return isPoleOfGamma(x) || Double.isNaN(x) ? 0 : x < 0 && Math.floor(x) % 2 != 0 ? -1 : 1;
    }

    private static boolean isPoleOfGamma(double x) {
        return x <= 0 && x == Math.rint(x);
    }
}
