"""Geometric measurements of solids, for the case's tests."""

import math

import numpy as np
import trimesh
from manifold3d import Manifold, Mesh
from PIL import Image, ImageDraw
from scipy import ndimage

CONTACT_VOLUME = 0.01  # mm^3; the rounding error between solids that only touch


def has_collision(first, second):
    return (first ^ second).volume() > CONTACT_VOLUME


def is_blocked(part, direction, obstacles, distance):
    """Return whether `part` hits `obstacles` when moved up to `distance` mm along `direction`."""
    offsets = np.linspace(0, distance, 2 + int(distance / 1.5))[1:]
    return any(
        has_collision(part.translate(tuple(offset * np.array(direction))), obstacles)
        for offset in offsets
    )


def convert_to_trimesh(solid):
    mesh = solid.to_mesh64()
    return trimesh.Trimesh(np.array(mesh.vert_properties), np.array(mesh.tri_verts), process=False)


def convert_to_solid(mesh):
    return Manifold(Mesh(np.array(mesh.vertices, np.float32), np.array(mesh.faces, np.uint32)))


def measure_surface_distance(first, second):
    """Return the Hausdorff distance in mm, sampled at every vertex and every triangle's centre."""

    def measure_one_way(source, target):
        mesh = convert_to_trimesh(source)
        points = np.vstack([mesh.vertices, mesh.triangles_center])
        return max(hit.distance for hit in target.nearest_point(points))

    return max(measure_one_way(first, second), measure_one_way(second, first))


def measure_max_edge_angle(solid):
    """Return the largest angle, in degrees, between adjacent triangles of the convex hull.

    The hull's edges are the ones that a hand can touch when it grips the solid.
    """
    hull = convert_to_trimesh(solid.hull())
    has_area = (hull.area_faces[hull.face_adjacency] > 1e-3).all(axis=1)
    return math.degrees(hull.face_adjacency_angles[has_area].max())


def find_unsupported_points(solid, max_bridge_length):
    """Return the points on overhangs beyond 45 degrees that need supports.

    A point on a bridge of at most `max_bridge_length` mm between two walls needs none.
    """
    mesh = convert_to_trimesh(solid)
    above_bed = mesh.triangles_center[:, 2] > mesh.bounds[0, 2] + 0.05
    overhanging = (mesh.face_normals[:, 2] < -math.sin(math.radians(46.5))) & above_bed
    overhang_triangles = mesh.triangles[overhanging & (mesh.area_faces > 0.02)]
    weights = np.array([(1, 1, 1), (4, 1, 1), (1, 4, 1), (1, 1, 4)]) / [[3], [6], [6], [6]]
    directions = [
        np.array([math.cos(angle), math.sin(angle), 0]) for angle in np.radians(range(0, 180, 15))
    ]

    def measure_wall_distance(point, direction):
        hits = solid.ray_cast(tuple(point), tuple(point + max_bridge_length * direction))
        return min((math.dist(point, hit.position) for hit in hits), default=math.inf)

    def is_supported(point):
        spans = (
            (measure_wall_distance(point, direction), measure_wall_distance(point, -direction))
            for direction in directions
        )
        # A layer may also overhang by one extrusion width.
        return any(sum(span) <= max_bridge_length or min(span) <= 0.45 for span in spans)

    points = (weights @ overhang_triangles).reshape(-1, 3) - (0, 0, 0.1)
    return [tuple(point.round(1)) for point in points if not is_supported(point)]


def is_reachable(walls, targets, diameter, voxel_size=0.7):
    """Return whether a sphere of `diameter` mm can travel from outside to any of `targets`."""
    bounds = np.reshape(walls.bounding_box(), (2, 3)) + np.array([[-diameter], [diameter]])
    size = ((bounds[1] - bounds[0]) / voxel_size).astype(int)
    is_empty = np.empty(size[::-1], bool)
    for layer in range(size[2]):
        image = Image.new("1", tuple(size[:2].tolist()), 1)
        polygons = walls.slice(bounds[0, 2] + layer * voxel_size).to_polygons()
        for polygon in sorted(polygons, key=lambda polygon: -abs(_compute_signed_area(polygon))):
            vertices = ((polygon - bounds[0, :2]) / voxel_size).round().ravel().tolist()
            ImageDraw.Draw(image).polygon(
                vertices, fill=int(_compute_signed_area(polygon) < 0), outline=0
            )
        is_empty[layer] = np.array(image)
    region_labels, _ = ndimage.label(
        ndimage.distance_transform_edt(is_empty) * voxel_size >= diameter / 2
    )
    target_voxels = ((np.array(targets) - bounds[0]) / voxel_size).astype(int)
    return any(region_labels[z, y, x] == region_labels[0, 0, 0] for x, y, z in target_voxels)


def _compute_signed_area(polygon):
    """Return twice the polygon's signed area, which is negative for a hole."""
    x, y = polygon.T
    return x @ np.roll(y, -1) - y @ np.roll(x, -1)
