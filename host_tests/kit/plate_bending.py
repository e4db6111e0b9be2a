"""Deflection of Kirchhoff plates, and of the ribs that stiffen them. Units are mm and N."""

import numpy as np
from scipy import linalg, optimize, sparse
from scipy.sparse.linalg import splu

YOUNGS_MODULUS, POISSON_RATIO = 2000, 0.35  # MPa; an estimate for printed PETG, softer than PLA
SHEAR_MODULUS = YOUNGS_MODULUS / 2 / (1 + POISSON_RATIO)
HOLE_THICKNESS = 0.05  # mm; keeps the stiffness matrix regular where there is no material


def measure_thickness(solid, xs, ys):
    """Return the thickness of the solid's top run of material at each (x, y), indexed [y, x]."""

    def measure_at(x, y):
        zs = sorted(hit.position[2] for hit in solid.ray_cast((x, -y, -1), (x, -y, 99)))
        return zs[-1] - zs[-2] if zs else HOLE_THICKNESS

    return np.array([[measure_at(x, y) for x in xs] for y in ys])


def compute_rigidity(thickness):
    return YOUNGS_MODULUS * thickness**3 / 12 / (1 - POISSON_RATIO**2)


def compute_plate_compliance(points, width, length, thickness):
    """Return the compliance matrix at `points` of a simply supported plate, by Navier's series."""
    x_waves, y_waves = (np.pi * (np.mgrid[1:60, 1:60].reshape(2, -1).T / (width, length))).T
    modes = np.array([np.sin(x * x_waves) * np.sin(y * y_waves) for x, y in points])
    modal_stiffness = compute_rigidity(thickness) * (x_waves**2 + y_waves**2) ** 2
    return 4 / (width * length) * (modes / modal_stiffness) @ modes.T


def compute_rib_compliance(xs, span, width, height, plate_thickness):
    """Return the compliance matrix at `xs` of a simply supported rib, in bending and shear.

    `height` includes the plate, of which a strip a sixth of `span` wide acts as the rib's flange.
    """
    depths = np.array([height, plate_thickness])
    areas = depths * (width, span / 6 - width)
    neutral_z = np.average(depths / 2, weights=areas)
    second_moment = areas @ (depths**2 / 12 + (depths / 2 - neutral_z) ** 2)
    left, right = np.minimum.outer(xs, xs), span - np.maximum.outer(xs, xs)
    bending = (span**2 - left**2 - right**2) / (6 * YOUNGS_MODULUS * second_moment)
    shear = 1.2 / (SHEAR_MODULUS * width * height)
    return left * right / span * (bending + shear)


def compute_deflections(thickness, pitch, load_cases, anchors, anchor_stiffness, is_supported):
    """Return the upward deflection under each array of forces in `load_cases`.

    The method is finite differences, on nodes that are `pitch` apart. Each array has one element
    for each node. The nodes with the flat indices `anchors` are held by springs, whose matrix is
    `anchor_stiffness`. A supported node can only rise.
    """
    identity = sparse.eye_array(thickness.size, format="csr")
    springs = identity[anchors].T @ sparse.csr_array(anchor_stiffness) @ identity[anchors]
    stiffness = (_build_stiffness_matrix(thickness, pitch) + springs).tocsc()
    solve = splu(stiffness, permc_spec="MMD_AT_PLUS_A", diag_pivot_thresh=0).solve
    deflections = solve(np.reshape(load_cases, (-1, thickness.size)).T).T
    if len(supports := np.flatnonzero(is_supported)):
        # The supports' reactions are non-negative, and minimise the complementary energy.
        compliance = solve(identity[supports].T.toarray())
        factor = linalg.cholesky(compliance[supports], lower=True)
        for deflection in deflections:
            target = linalg.solve_triangular(factor, -deflection[supports], lower=True)
            deflection += compliance @ optimize.nnls(factor.T, target)[0]
    return deflections.reshape(-1, *thickness.shape)


def _build_stiffness_matrix(thickness, pitch):
    rigidity = compute_rigidity(thickness)

    def make_operator(y_stencil, x_stencil):
        y_matrix, x_matrix = (
            sparse.diags_array(
                stencil,
                offsets=range(len(stencil)),
                shape=(size - len(stencil) + 1, size),
                dtype=float,
            )
            for stencil, size in zip((y_stencil, x_stencil), thickness.shape, strict=True)
        )
        return sparse.kron(y_matrix, x_matrix)

    def make_energy_term(operator, weights):
        return operator.T @ sparse.diags_array(weights.ravel()) @ operator / pitch**2

    second, first, centre = [1, -2, 1], [-1, 1], [0, 1, 0]
    laplacian = make_operator(centre, second) + make_operator(second, centre)
    cell_compliance = make_operator([0.5, 0.5], [0.5, 0.5]) @ (1 / rigidity).ravel()
    stiffness = POISSON_RATIO * make_energy_term(laplacian, rigidity[1:-1, 1:-1]) + (
        1 - POISSON_RATIO
    ) * (
        make_energy_term(make_operator([1], second), rigidity[:, 1:-1])
        + make_energy_term(make_operator(second, [1]), rigidity[1:-1])
        + make_energy_term(make_operator(first, first), 2 / cell_compliance)
    )
    return stiffness.tocsr()
